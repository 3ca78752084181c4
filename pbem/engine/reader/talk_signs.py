"""The English words that tell talk from orders. Patterns are written as in `contract/phrasebook.py`."""

from pbem.engine.reader.english import word_set

# Courtesies

PLEASANTRIES = (
    "hi/hello/hey/hiya/dear/greetings/morning/afternoon/evening [all/both/everyone/everybody/folks/there/team] | "
    "good morning/afternoon/evening/night/day/luck/game/move [all/both/everyone] | right [then] | all right | "
    "alright | fine | sure | go on [then] | here goes/we [go] | here we go again | over to you | off we go | "
    "your turn/move/go | no problem/worries | [just] [a] [an] easy/quick/simple/short [one/turn/move/reply] | "
    "at last | back again | have fun | let us go/play/see/begin/start | no rush/hurry | one more thing | "
    "first of all | first things first | next | last/final turn/round/go/move/one [then] | by the way | btw | "
    "well played/done | fingers crossed | why not | oops | lol | haha | phew | gg [in] [advance] | "
    "all good/fine/well | "
    "nice/good one | cheap and cheerful | no offence/offense | nothing personal/fancy/special/exciting/clever | "
    "i know | i know i know | sure thing | change of plan | decisions [,] [decisions] | job done | "
    "hooray/hurrah/hurray/yay/woohoo | simple [as] [that] | easy | night night | ha | send help | "
    "righto/righty/rightio/okey/okie/aye/yup/howdy/ahoy/hola/bonjour/hallo/salaam/shalom/namaste [ho/dokey/all] | "
    "here goes nothing | nothing ventured | needs must | so be it | there we go/are | there you go/have | "
    "onwards [and] [upwards] | tally ho | bish bash bosh | easy peasy | no brainer | a no brainer | "
    "short and sweet | slow and steady | steady as she goes | wish me luck | touch wood | for my sins | "
    "boring [i] [know] | [as] simple as | no regrets | what the heck/hell | oh well | ah well | ho hum | "
    "sleep well/tight [all] | sweet dreams | [have] [a] good/nice/lovely weekend/evening/week/one | stay safe/warm | "
    "[all] the best | best of luck [all] | good luck [to] [you] all/both | toodles | toodle pip/oo | ttfn | laters | "
    "over and out | back to you | on to you | carry on | play on | enjoy | much obliged/appreciated | ta ta/muchly | "
    "big surprise | no surprise/surprises [there] | in for a penny | better late than never | long story short"
)
SIGN_OFFS = (
    "cheers [all/both] | [many] thanks [all/both/again/everyone] | thank you | ta | [all] [the] best [wishes] | "
    "yours [sincerely/truly/faithfully] | [with] [best/kind/warm/kindest] regards | sincerely | bye [for] [now] | "
    "see you [soon] | speak/talk soon | take care | love | br | x | xx | warmly | ciao | greetings"
)
EVERYONE = word_set("all both everyone everybody folks guys team chaps people")
SALUTATIONS = "hi/hello/hey/hiya/dear | [good] morning/afternoon/evening"
GREETINGS = word_set("hi hello hey hiya dear morning afternoon evening thanks cheers sorry luck")
"""A name after one of these is only being spoken to."""
NEEDS = "need/needs | could use | could do with | am after | am looking | i [do/really/quite] like the/that/this"
CLOSINGS = (
    "that is all/it/everything [from] [me] | that is me for | that will do | that will be all/it | that does it | "
    "that is my turn/go/move/lot/day | "
    "i am done/finished after/once/then/here | "
    "nothing else/more/further | finito | i am through/spent | i am out of actions/moves | "
    "it/that/this/which ends/concludes/finishes/completes/closes/wraps [up] my/the turn/day/go/move | "
    "it/that/this/which concludes/wraps [it] [up] | "
    "no more/further/other actions/orders/moves | no more from/for me | "
    "will/do not need/use [my/the/any] other/remaining action/actions | not doing anything else/more"
)
"""They may end a turn, or only the mail."""
AFTERTHOUGHT_OPENERS = word_set("ps p pps also and oh actually i then plus wait sorry please but or next edit")
ADDRESS_WORDS = word_set(
    "room flat unit suite floor building block seat desk office gate terminal level tel phone mobile fax ext sent "
    "apt apartment dept department ltd inc road street lane avenue way box ward platform studio lab bay"
)

# Words that show a clause is not an order

NEGATIONS = word_set("not no never nothing nobody none neither nor without")
PAST = word_set(
    "was were had did been took bought built got gave went made kept sold paid sent drew chose won lost forgot "
    "thought said told saw came knew meant spent found felt ran began beat stole taken gone given done chosen "
    "drawn forgotten seen stolen earlier ago yesterday already previously nearly almost"
)
OTHERS = word_set("you your yours he she they someone somebody anyone anybody everyone everybody whoever")
MUSINGS = word_set(
    "might maybe perhaps probably possibly hope hoping hopefully wonder wondering thinking considering consider "
    "tempting tempted someday eventually soon later tomorrow plan planning usually often sometimes bet expect "
    "imagine dream wish"
)
MODALS = word_set("may could would should can think suppose guess always")
STATEMENTS = word_set(
    "is are has have looks look seems seem sounds reminds costs scores feels needs means makes does says"
)
FEELINGS = word_set(
    "nice lovely great good bad love hate shame pity ugh wow ouch ooh argh damn congratulations congrats glad "
    "happy sad funny beautiful pretty poor lucky unlucky brilliant clever what such jealous enjoy enjoying annoying "
    "typical expensive dear pricey"
)
OUTBURSTS = word_set(
    "ugh argh aargh arrgh grr grrr gah bah meh pah oof oh ouch yikes eek sigh alas boo phew whew yay woo woohoo hooray "
    "hurrah lol haha hehe heh drat darn dang blast bother rats blimey crikey gosh golly wow whoa oops doh sheesh jeez "
    "yourself yourselves honestly apparently unbelievable ridiculous gutted sore"
)
GRUMBLES = word_set(
    "terrible awful dreadful dire dismal grim rubbish rotten horrid horrible hopeless shocking appalling abysmal "
    "embarrassing depressing painful tragic brutal cruel harsh unfair outrageous scandalous criminal extortionate "
    "robbery ripoff disaster shambles mess nightmare catastrophe misery doom doomed scary frightening worrying nervous "
    "tense tedious slow frustrating infuriating maddening broke skint penniless bankrupt tired exhausted knackered"
)
PRAISE = word_set(
    "exciting thrilling splendid superb marvellous wonderful fantastic fabulous excellent amazing awesome impressive "
    "luxury bliss joy delight treat bargain useful handy solid sound decent safe sensible steady reliable effective "
    "practical necessary essential cheerful simple easy neat tidy elegant classy satisfying pleasing rich wealthy "
    "brief boring dull lazy greedy cheeky bold brave daring"
)
"""It tells why an order is given, and never what is to be done."""
CONDITIONS = word_set("if unless when once whether provided assuming until either or")
MARKERS = NEGATIONS | PAST | OTHERS | MUSINGS | MODALS | STATEMENTS | FEELINGS | CONDITIONS
"""They count as known words only inside a phrase that has them, such as “no bid”."""
SURE_MARKERS = NEGATIONS | PAST | OTHERS | MUSINGS | word_set("what wanted played needed tried shame pity")
"""Before the first word about the game, one of these settles that the clause is talk."""
NO_ORDER_MARKERS = NEGATIONS | MUSINGS | word_set("he she someone somebody anyone anybody should what")
"""Wherever one of these stands in a remark, no order is looked for in it."""
LASTING_MARKERS = NEGATIONS | OTHERS | MUSINGS | CONDITIONS | {"could", "should", "would", "can"}
"""They also cover whatever follows an “and”."""
DENIALS = "is/are/was/were/does/did/will/would/can/has not"
OTHER_TIMES = (
    "last/previous/another time/game/week/year/night/summer | next time/game/week/month/weekend | few turns/rounds | "
    "one day | some day/point | yesterday | tomorrow | ago | earlier | someday | eventually | later on"
)
DONE_FOR_ME = word_set(
    "give get buy put make count take send deal show ask pick find build grab leave draw fetch sell pass hand "
    "wake ping walk"
)
SUBJECTS = word_set("i we you he she they it there")

REMARK_OPENERS = (
    "thanks/cheers/ta/sorry/apologies [again] for/about/to | thank you for | good luck | well done/played | "
    "good game/move | what a/an | hands off | miles/way/far behind/ahead | [still] saving up/for/towards | "
    "looking forward | waiting for/on | "
    "watch out | see you at/on/in | forget/ignore [about] the | never mind the | "
    "give my love/regards/best | pass on my | take care | take it easy | take your time | get well | go easy | "
    "keep well/safe/warm/smiling/up/going | hold on tight | have a good/great/nice/lovely | happy birthday/new | "
    "sent from/with/via/using | get outlook | [still] getting my head | let us get this | short of/on | "
    "whatever the cost/price | running low/out/late | roll on | bring it on | say hi/hello to | "
    "brace yourself/yourselves | "
    "working from home | working late | moving house | stuck in/at/on | done with work | final answer | "
    "[only] <number> [more] round/rounds/turn/turns/lap/laps/day/days left/remaining | neck and neck | "
    "[only] <number> [more] round/rounds/turn/turns/lap/laps/day/days to go | "
    "one of them/those/these | first time playing/here | i am new | new here/job/phone/baby"
)
SCENE_OPENERS = (
    "in/on/at/from [a/the] | off/back/heading/going/away to/at/from [a/the] | on my way to [the] | home from [the]"
)
PLACES = word_set(
    "school park home market library hospital post road bath cafe gym shop shops office town city bus theatre "
    "museum hotel church station garden train hurry rush work pub move go"
)
"""Where a writer may be."""

HEDGES = (
    "if | unless | when | once | whether | provided | assuming | until | either | or | maybe | perhaps | might | "
    "probably | possibly | could | would | should | tomorrow | later | someday | eventually | suppose | imagine | "
    "decide | undecided | unsure | not sure/yet/now | tempted | tempting | thinking | considering | wondering | "
    "option/options | idea/ideas | plan | example | e g | hint | said/says/say/told/wrote | advice | tip | "
    "suggest/suggests/suggested/suggestion | usually | normally | never | yesterday | earlier | future | ideally | "
    "last/next/previous turn/time/game/round/year/week/night | was going | alternatively | as long as | in case | "
    "depending | only | except | torn | remind/reminder | note | avoid | mistake | draft | and you will"
)
"""They make doubtful an order that stands in the same sentence."""
HESITATIONS = "sorry/oops/er/um/actually/instead"
"""After an order, they suggest that what follows replaces it."""
RETRACTIONS = (
    "just kidding/joking | only kidding/joking | kidding | thinking aloud | thinking out loud | not final | "
    "hypothetically/hypothetical | not [an] order | not my move | do not play/send/submit | not decided | or not | "
    "do not do that/it/this | do not act/enter/process | not [my] real/actual move/order/orders"
)
CORRECTIONS = (
    "instead | make that/it | scratch/scrap/cancel/ignore/forget/strike/disregard that/this/it | i mean/meant | "
    "correction | changed my mind | second thought/thoughts | never mind | no wait | wait no | hang/hold on/up , | "
    "ignore [the] above | take that back"
)
SELF_CORRECTIONS = (
    "no [,] wait | wait [,] no | no [,] sorry/actually | sorry/actually/oops/er/um [,] no | , i mean/meant | "
    "sorry/oops/no [,] i mean/meant | make that | no/actually/wait/sorry [,] make it | , make it <number> | "
    "scratch/scrap/forget/strike/cancel that | , no , | or rather | , correction | on second thought/thoughts | "
    "no [,] hang/hold on | , hang/hold on , | , nah/nope/oops/whoops , | , [no] [i] [have] changed my mind | "
    ", wait , | , actually , | , sorry , the"
)
"""In mid-sentence, what follows one of these replaces something before it."""
STUMBLES = (
    "no | wait | sorry | actually | oops | er | um | i mean/meant | make that/it | or rather | correction | "
    "scratch/scrap/forget/strike/cancel that | on second thought/thoughts | change that to"
)
CORRECTION_OPENERS = "actually | wait | or | no , | rather | alternatively | except | unless | only if/when | maybe not"
INSISTENCE = (
    "please | too | also | as well | for me | it is | next | will do | is fine/ok | sounds good/fine | "
    "makes most sense | same/ditto"
)
"""With one of these, what looks like a remark may well be an order."""
INTENTIONS = (
    "[and/then] i/we will/shall/want | [and/then] i/we would like/love/prefer | i am going | let us/me | please | "
    "you can/may | i would"
)

# Reasons given with an order

REASON_OPENERS = word_set("because since so cos coz which who although though while hoping seeing given")
CONTRASTS = "not | rather than | instead of"
SURE_REASONS = (
    "to save up | to block/deny/annoy/spite | to be [on] [the] safe | for [the] majority/lead/win/points | "
    "for a change | for starters | and hope/pray | and see what/how | before someone/somebody/anyone/anybody | "
    "before <any> gets/takes/grabs/nabs/does/can/spots/buys/has"
)
REASONS = (
    "not | rather than | instead of | ready for | in order to | as [a] start/thank | before | towards/toward | "
    "to save/stop/score/be/see/help/set/prepare/avoid/protect/boost/grow/earn/keep/get/make/gain/tide/catch/stay | "
    "for [some/more/extra] later/luck/fun/points/income/safety/once/good/future/cash/money/next/lack/want | "
    "for/scoring/worth <number> point/points"
)
"""Where words that we do not know follow one of these, they explain the order before it."""

# Remarks in the game's own words

COMMENTS = (
    "that/this/which gets/gives/makes/brings/leaves/puts/takes/earns/scores/means/adds/keeps/covers/lets/helps/saves | "
    "they are [both] [all] [the] same/identical/equal | they add/total/come/sum | overpaying | "
    "i am coming for you | i want to see/look | "
    "for what it is worth | "
    "that/this/which should/ought/is/way/completes/finishes/sets | "
    "that/this/it will give/get/make/do/help/leave/be | "
    "it gives/scores/earns/suits/helps/pays/costs | i/we [really/badly/still/just/will] need | need | "
    "i/we want that/those | every little [bit] helps | i/we can/could use | i/we love/hate/like | "
    "[and] not a coin/penny/point | gives/gets/leaves/puts me | "
    "then i can/have | saving [up] for/towards | [i] [will] decide/choose/see where | ta/thanks/cheers | "
    "i will do/take/send/play the rest when/once/after/later | the rest [will] follow/follows/later | "
    "more to follow/come | i will place/put/decide/choose [it/them] when/once/after i see/know/have | "
    "i want/like the/that/a [<any>] majority/lead/points/income/win | i never win | "
    "he/she [only/just] needs/likes/pays/scores/has/deserves"
)
"""After an order, they say why it is given or what will come of it."""
STATES = (
    "i/we am/are | i/we have | i/we only/still | there is/are | nothing | no | zero | <number> short | still | "
    "almost | down to | out of | last/final turn/round/lap/day/year/go"
)
"""They tell how things stand."""
ADDITIONS = "please | too | also | as well | another | instead | same/ditto/likewise"
"""With one of these, a clause asks for something."""
GAINS = (
    "for the/my/its/some/more/extra/a/an/those/that/when/next/later | "
    "towards/toward the/my/a/that | for 1 of my | for <number> vp/point/points/more/extra | saving | while | "
    "now that | ready for | ahead of the"
)
AIMS = (
    "to get/buy/finish/afford/make/raise/save/block/win/go/complete/sell/try/pay/bring/give/reach/match/fund/fill | "
    "to cover/secure/lock/meet/satisfy/qualify/unlock/free/clear/grab/take/extend/improve/use/start/work/round/"
    "stop/score/be/help/set/prepare/avoid/protect/boost/grow/earn/keep/gain/catch/stay/beat/top/play/push/please/"
    "lower/reduce/cut/ease/offset/counter/deter/increase/strengthen/shore/bolster/deny/spoil/thwart/annoy/spite/"
    "overtake/challenge/contest/tie/lead/maximise/maximize/balance/link/open/close/extract/exploit/collect/rack/"
    "replenish/restock/refill/tide/lengthen/attract/suit/appease/house/support/supply/enable/allow/ensure/guarantee"
)
LASTING = f"{ADDITIONS} | if | when | whenever | always | from now on | in future | every/each"
"""With one of these, what looks like a reason may ask for a standing order."""
MEANS = "use/using/spend/pay/paying/discard/cash/trade"
"""With these, what follows “to” is the order itself: “use my green 6 to buy the market”."""

# Questions

QUESTION_WORDS = word_set("what which who whom whose why how where when")
AUXILIARIES = word_set("is are was were am do does did can could may might should shall will would has have must")
ABOUT_ANY_GAME = "how/what do/can/should i | game end/ends/finish/over | score/scoring/points/win/rules/legal"
HOW_IT_WORKS = "work/works/mean/means/cost/costs/score/scores/scored/worth"
UNSURE_REQUESTS = "could/can/would/will you | can/could/may i have/get"
"""Without a “please”, these may ask for an order or for advice."""
AFTER_QUESTION_WORD = AUXILIARIES | word_set("many much about happens")

# How much a word says about the game

EVERYDAY = word_set(
    "take get have go put make give send use do play let see keep set add try come bring leave turn move start end "
    "open close pick choose work run stay pay spend hold stick pass finish continue be become ask call show look "
    "one first second third fourth last next left right up down out off over back top bottom side middle new old "
    "other same more most less least best high low big small all any some each every very much many little long "
    "day days night time year round game way thing things place point points order free full half still only about "
    "before after under near between through away around together rest lot extra main part s x c w b g o y need "
    "like try want find head drop save change"
)
"""In a sentence with other words, these do not show that it is about the game."""
DAILY_LIFE = word_set(
    "school park home house family market library hospital post mine road tree trees bath cafe coffee gym shop "
    "office town city street bus stop theatre museum student business hotel church weather station garden water "
    "field money card cards sea people army building offer deal trade store north south east west number list row "
    "blue green yellow orange pink purple white grey gold star fair host train hurry rush learn feed sale land cash "
    "luck shopping walk tile tiles rule rules lead ready power"
)
"""These do so only in a clause that has few other words."""
