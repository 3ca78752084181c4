"""What the reader knows of English orders, whatever the game. Patterns are written as in `contract/phrasebook.py`."""

from pbem.engine.contract.phrasebook import Phrase, Phrasing


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Spelling

CONTRACTIONS = {
    "won't": "will not", "wont": "will not", "can't": "can not", "cant": "can not", "cannot": "can not",
    "shan't": "shall not", "dont": "do not", "didnt": "did not", "doesnt": "does not", "isnt": "is not",
    "wouldnt": "would not", "shouldnt": "should not", "couldnt": "could not", "havent": "have not",
    "let's": "let us", "lets": "let us", "im": "i am", "ive": "i have", "ill": "i will", "id": "i would",
    "thats": "that is", "whats": "what is", "gonna": "going to", "wanna": "want to", "gimme": "give me",
    "lemme": "let me", "pls": "please", "plz": "please", "thx": "thanks", "okay": "ok", "1st": "first",
    "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth", "6th": "sixth", "&": "and", "+": "and",
    "->": "to", "=>": "to", "→": "to", "@": "at", "w/": "with", "=": ":", "×": "x", "gray": "grey", "em": "them",
    "leftwards": "left", "rightwards": "right",
    "center": "centre", "rt": "right", "fiver": "5", "tenner": "10", "poss": "possible", "preferance": "preference",
    "tiem": "time", "secound": "second", "fisrt": "first", "frist": "first", "thrid": "third", "prefered": "preferred",
    "afterward": "afterwards", "pts": "points", "upon": "on", "n": "and", "kthx": "thanks", "ty": "thanks",
    "comma": ",", "however": "but", "pref": "preference", "prefs": "preferences",
    "blu": "blue", "hav": "have", "violet": "purple",
    "tho": "though", "mebbe": "maybe", "praps": "perhaps", "probs": "probably", "prob": "probably", "tmrw": "tomorrow",
}  # fmt: skip
ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have"}
TAKES_IS = word_set("it that there here what who he she where how someone somebody nobody everyone")
"""After these, “'s” is “is”."""

UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

NEVER_SLIPS = word_set(
    "fine nice like live life line lime time tale talk tell fell well hell bell sake fake lake cake wake bake late "
    "hate mate date gate rate save wave cave have gave lose loose rose post most lost cost host mind mile milk wine "
    "guy guys bye but boy busy bad bed big bit did kid kids hid rid rain read real road load lead dead dear fear "
    "near year deep sleep keen seen week feel feet need food foot fort sort port part dark mark word world worm "
    "walk wait wall ball call tall fall fill kill till will bill best rest test nest past fast last least east "
    "mouth youth worth forth light night might fight sight tight eight lift loft slip flop drop swan snap "
    "planet plane plan black blank bank rank thank ring king sing thing bring price pride race face space peace "
    "cat car bar war far few new now how low row cow dog god job fun run sun win won gin tea sea pub cup mum dad son "
    "miss mess less boss loss cold bold hold told gold golf good mood slow snow blow glue clue true free tree fee "
    "safe same sale male mail tail fail rail said laid wild mild wind kind find band hand sand lane lamp pie pear "
    "beer peer rings sings wrong strong greet greed greek tie tide tire mile pile file smile hear heart dream bath"
)
"""Ordinary words that lie one letter from some game's word."""

# Words that change nothing

DETERMINERS = word_set("the a an my our this that these those another his her their some")
FILLER = DETERMINERS | word_set(
    "i we me us it its them him 's will shall am do to for of on onto in into at as with from by please kindly just "
    "simply now also too ok yes yeah yep well oh ah um er hmm hm hi hello hey thanks cheers ta sorry here there "
    "directly straight immediately again finally lastly firstly secondly thirdly afterwards anyway definitely "
    "obviously really want ps currently own today tonight additionally myself actually instead naturally happily "
    "gladly reluctantly quickly quietly promptly duly sadly regretfully gratefully boldly cheerfully certainly "
    "hereby meanwhile furthermore moreover therefore thus hence course indeed mate folks sir "
    "lads gents "
    "gm very guy chap bloke fellow lady danke merci gracias grazie bitte along across namely due exactly "
    "precisely ( ) : -"
)
ADJECTIVES = word_set(
    "lovely nice pretty beautiful good great fine handsome splendid shiny juicy tasty cheeky sneaky humble modest "
    "trusty little lonely lone measly handy useful precious glorious grand mighty brave loyal dear old poor lucky "
    "fat big fancy charming cosy quick cheap pricey expensive wee tiny sweet gorgeous solitary sturdy token friendly "
    "sensible"
)
"""They change nothing between “the” and a thing, in a sentence that has a verb."""
APPROVALS = (
    "is/sounds fine/ok [to/by/for/with] [me] | sounds good/great/perfect [to] [me] | works for me | suits me [fine] | "
    "is the/my [obvious/best/only/right/sensible/clear] choice/pick/one/move/play/answer/keeper [for] [me] | "
    "has [got] my name [written] [all] on/over it | catches/caught my eye | takes my fancy | "
    "will do [me] nicely | is just the ticket/thing/job | fits the bill | does the trick/job | is mine | "
    "is my best bet | sounds nice/fun/right | looks good to me | "
    "is/looks/seems the [best/right/only] place/spot/home for it | will/would suit it [nicely] | "
    "looks/seems/sounds best to me | suits me best/better | is my limit/max/maximum | "
    "gets the job/nod/post | is calling [to] me | is calling my name | is the way to go | is a must | "
    "is too good to miss | "
    "makes [the] most sense | can stay | wins it | gets my vote | will have to do"
)
FILLER_PHRASES = (
    "would like/love/prefer | would rather | would be happy/glad/pleased to | am/are going to | going to | "
    "let us/me | i think/guess/reckon/suppose i will | i think/guess/reckon/suppose i am | i wish to | "
    "i have decided/chosen/opted to/on | i decide/intend/choose/elect/opt to | thank you [very] [much] | "
    "many thanks | thanks a lot | go ahead | this turn/round/time/year/go | for now | right now/away | "
    "straight away | as well | "
    "of course | if possible | if i can/may | if i can afford it | if you please/would/can/could | "
    "if you do not mind | after all | "
    "if that is ok/allowed/possible/legal/fine | after this/that | it is then | once/when that is done | "
    "my move/turn/go/order/orders/action/actions/play/answer/reply | here is/are | in addition | at once | "
    "as usual/planned/always/promised/agreed/discussed/before/ever | time to | it is time to | we are | p s | "
    "make sure | be sure | on top of that | to finish/start/begin with , | at the same time | in that case | "
    "while i am at it | for the time being | for the moment | once more/again | last but not least | as follows | "
    "first off/up | next up | same again | all the same | in the end , | why not , | and all | for good measure | "
    "as i can [afford] | "
    "start/begin/open/finish/end [off] by | kick off by/with | will open/start/begin with | am willing/prepared to | "
    "am happy/keen/ready to | will have to | for my first/next/last/final move/turn/go | , just in case | "
    " i am afraid | let it be | it has to be | it will have to be | it must be | i would ask | "
    "be so kind | in the end | going to have to | i guess/reckon/suppose it is/will | i think it will [have] [to] be | "
    "be boring/safe/bold/greedy/sensible/brave/cheeky/mean/careful/cautious/dull/lazy/patient/quick/different and | "
    "play/keep it/things safe/simple/cool and | play safe and | bite the bullet | take the plunge | "
    "happy/pleased/delighted to | let us say | , may/might as well | for a change | for once | for sure | "
    "on my/the way home/past/round | "
    "if i [really] must | if you would be so good/kind | if it is not too much trouble | "
    "if it is all the same to you | when you get/have a moment/minute/chance/sec | at your convenience/leisure | "
    "to be honest/fair/frank | truth be told | believe it or not | needless to say | all things considered | "
    "on balance | at any rate | in any case/event | as it happens | without [a] doubt | by all means | "
    "with pleasure/gusto/relish/glee/regret | with a heavy heart | against my better judgement/judgment | "
    "as is tradition/traditional | true to form | for the record | at this point/stage | in the meantime | "
    "before i forget | yet again | this time round/around | as a start | to kick things off | to round things off | "
    "if you insist | if that is alright | when you can | from me | for this turn/round/year/lap | "
    "as [you] suggested/recommended | [just] to be safe/sure | no question/contest/doubt | without further ado | "
    "orders/move/moves for round/year/turn <number> | round/year/turn <number> orders/move/: | "
    "you guessed it | surprise surprise | at long last | while i can | while i am here/there | first things first"
)
AFTER_PRONOUN_BOTH = word_set("in into to go")
BEFORE_PRONOUN_ONE = word_set(
    "the that this other which last first second third next same any each big small little large high low cheap dear "
    "bigger smaller higher lower biggest smallest highest lowest cheaper cheapest"
)
REPHRASINGS = {
    "let me/us have | i/we am/are having | i would like to have | i want to have": "i will have",
    "[i] [have] decided/settled on": "i choose",
    "i have gone for/with | i have picked/chosen/selected | i/we [will] opt/plump/settle for": "i choose",
    "i/we [will] settle on | i am opting/plumping for | i fancy | i/we [will] vote for": "i choose",
    "[i] [will] [go] [with] your [first/second/third/top] suggestion/recommendation :/-": "",
    "same as your [first/second/third/top] suggestion/recommendation :/-": "",
    "[i] [will] go with your [first/second/third/top] suggestion/recommendation , the": "the",
    "would rather/prefer/sooner [to] have": "want",
    "would like/love the": "want the",
    "i would best | i had best": "i will",
    "it is/has got to be | has got to be": "it has to be",
    "i can spare/manage/stretch": "i go",
    "learn how to": "learn",
    "i will do the": "i will take the",
    "i will do that/this one": "i will take that one",
    "i would go/say": "i go",
    "in an ideal world | in a perfect world": "ideally",
    "i would be happy/fine/ok with | i am happy/fine/ok with either": "i choose",
    "por favor | sil vous plait | svp | pretty please": "please",
    "straight/directly/immediately after it/that": "after it",
    "straight/right after | straight afterwards": "",
    "in exchange/return of": "in exchange for",
    "get/gets built": "build",
    "i am in a rush/hurry [,] so": "so",
    "[a] tough/hard/tricky/difficult/close one/call/choice/decision [,] but": "",
    "if no luck/joy/dice | if i am unlucky | if i have no luck | if that is a no | if i am pipped": "if not",
    "[and] [i] do not care/mind after/beyond that | [and] after that i do not care/mind": "",
    "ta muchly | thanks muchly/awfully/kindly": "thanks",
    "[i] [will] have to say no to | i am going to say no to | i will say no to": "no to",
    "would be great/lovely/nice/good/handy/useful too/also | "
    "would be great/lovely/nice/good/handy/useful as well": "too",
    "i have [got] [some] rings/gold/money/coins/cash to burn/spare [,] so": "so",
    "i am after": "i want",
    "not forgetting": "and",
    "hold off [on] placing": "do not build",
    "unless/until/till i tell you otherwise/different/differently | until/till you hear otherwise": "from now on",
    "send/show the other [one] packing/home/away | show the other [one] the door": "discard the other",
    "[that] [is] while i am there/here": "too",
    "in case [it] [that] is not possible/free/available": "if not",
    "is the one [that] i [will] keep/choose/pick/take | is the one i am keeping/taking": "please",
    "with/using all this/that gold/money/cash": "",
    "giving me": "give me",
    "that will do": "that will do",
    "park it/that/this in/into": "put it in",
    "'s too/so/very": "is too",
    "for what is left | for what it is worth": "",
    "unless it/that is/has [already] gone/taken [,] in which case": ", otherwise",
    "would most like/love/want | would want": "want",
    "make/makes off with": "take",
    "so [i] [had] better": "so i will",
    "[and] see how it goes | [and] see how that goes | [and] hope for the best": "",
    "is the one [that] i want | is what i want | is the one for me | is what i am after | "
    "is the one [that] i am after": "please",
    "[and] to finish [off] [,] i": "and i",
    ", [and] should i/we be": ", if i am",
    "before anything else": "first",
    "more valuable": "higher",
    "less valuable": "lower",
    "everything/all but/bar | everything/all apart from | everything/all other than": "everything except",
    "'s home/back": "is home",
    "like it is/stands": "as it is",
    "after/afterwards , i": "then i",
    "even though": "though",
    "[and] not building it [yet]": "do not build it",
    "but/and not build/place it [yet]": ", do not build it",
    "i am done/finished after that/this | after that i am done/finished": "i am done",
    "is the dream/ideal/goal/target/aim": "please",
    "if he/she/they/you pays/pay/gives/give [me]": "for",
    "failing which/this": "failing that",
    "which goes | which can/should/will go": ", it goes",
    "which i will": "and i will",
    "i can go [up] to | i can go as high as": "i go",
    "in the event of": "in case of",
    "[i] [will] carry/go on taking/collecting": "keep taking",
    "hold off [on] building": "do not build",
    "[and] off it goes | [and] away it goes": "",
    "so i guess/reckon/suppose the": "so i want the",
    "i can/could/will live/cope/manage with | can/could live/cope/manage with | "
    "[i] can/could make do with": "settle for",
    "[and] not a coin/penny more": "",
    "and leave the rest/others [for/to] [you] [lot/two/both/all]": "",
    "my two/three/four : | "
    "two/three/four [day] cards/days/choices/picks/favourites/favorites/preferences :/are": "choices :",
    "my two/three/four are": "my choices are",
    "'s gone": "is gone",
    "sit tight and": "",
    "wherever/where you think/like/want/see [is] [it] [best/fit]": "wherever best",
    "sign me up for | book/pencil/put me in for | i will chance | i will plump/settle for": "i go for",
    "what/whatever i have [got] [left] in/into": "everything in",
    "is/are being thrown | can/may be thrown": "throw",
    "can/may be binned/discarded/dumped/dropped": "discard",
    "i/we may/might as well | may/might as well | i would/had better | [i] [have] no choice but to": "i will",
    "[i] can not resist | i would not mind | i will help myself to | i will make do with": "i will have",
    "do not forget to | remember to": "please",
    "mine is | mine 's": "i will have",
    "put me down for/as": "i go for",
    "have it built/placed/put": "place it",
    "along/together with | as well as | alongside it": "and",
    "as long as she/he/they is/are/does/do not | [but] only if she/he/they is/are/does/do not": "unless they",
    "provided/providing/if she/he/they is/are/does/do not": "unless they",
    "would be great/lovely/nice/good/fine/perfect [,] please/thanks | will/would do [me] [nicely/fine]": "please",
    "and he/she goes": "and it goes",
    "and after i": "then i",
    "if he/she/they/you gives/give/pays/pay/sends/send me": "for",
    "where i/you need": "that needs",
    "for me it is": "i will have",
    "is the one/card/tile [that] i [want/wish] [to]": "i will",
    "on the nose/dot | to the coin/penny": "exactly",
    "is within reach": "is affordable",
    "both of them": "them",
    "full stop | new line/paragraph": ",",
    "what i want/fancy is | what i would like is | my vote goes to | my vote is for": "i choose",
    "all i can do is | the best i can do is | i would be daft/mad/silly/crazy/stupid/foolish not to": "i will",
    "[i] can not say no to": "i will have",
    "after which": "then",
    "1 each of": "",
    "[that] i am holding | [that] i have in [my] hand": "",
    "[and] that is it/all from me": ", that is all",
    "[and] [a] happy/merry new/christmas/easter/holidays [year]": "",
    "in case [it] [that] is gone/taken": "if it is gone",
    "half a dozen": "6",
    "a dozen": "12",
    "a hundred | 1 hundred": "100",
}
"""Each is read as the simpler words beside it."""
PARTICIPLES = {"built": "build", "paid": "pay", "placed": "place", "bought": "buy", "taken": "take", "sold": "sell"}
PRESENT_OF = {
    "took": "take", "taken": "take", "bought": "buy", "built": "build", "got": "get", "gave": "give", "given": "give",
    "went": "go", "gone": "go", "made": "make", "kept": "keep", "sold": "sell", "paid": "pay", "sent": "send",
    "drew": "draw", "drawn": "draw", "chose": "choose", "chosen": "choose", "spent": "spend", "stole": "steal",
    "stuck": "stick", "threw": "throw", "thrown": "throw", "fed": "feed", "held": "hold", "laid": "lay", "dug": "dig",
    "learnt": "learn", "began": "begin", "begun": "begin", "became": "become", "brought": "bring",
}  # fmt: skip
CAUSING = "us/will/to/please/just/and get"
"""After this, a past participle gives an order: “let us get S2 paved”."""
REQUESTS = "can/could/may/might i/we/you | would/will you | would it be possible | is it possible | would you mind"
"""With “please”, these begin an order and not a question."""
PLAIN_REQUESTS = "may/could i have | can/could you give/get me | can/could you put me down | would you mind giving me"
"""These need no “please”."""
ASKING_A_FAVOUR = "could/can you"
"""Nor does this, with a “me”, “my” or “it”, unless it is said to another player."""
SHRUGS = "i think/guess/reckon/suppose"
"""They change nothing at the end of a sentence."""
TAGS = "[,] would/will you [please]"
"""Nor do these, after an order."""
DESCRIBING_VERBS = word_set(
    "has have is are needs requires likes wants wishes scores gives pays costs lets starts gets"
)
"""As in “the pensioner who needs a bus stop”."""
DECISIONS = word_set(
    "move turn go order orders action choice choices pick picks answer reply decision play ranking preference "
    "preferences favourite favorite list backup backups fallback wish option preferred"
)
"""“Is” changes nothing in “my move is ...”, or with one of the game's verbs in that place."""

# Joining orders

SEPARATORS = word_set(", . and then but so plus")
"""An order can end at one of these, or run on."""
FULL_STOPS = word_set(". then")
"""An order seldom runs on past these."""
IF_NOT = (
    "if not [possible] | if i can not | if that fails | if it/that is [already] gone/taken/illegal/unavailable | "
    "if it/that is not possible/allowed/legal/there | if it/that does/will not fit/work [there]"
)
FALLBACKS = " | ".join(f"[or] {words}" for words in ("else", "otherwise", "failing that", *IF_NOT.split("|")))
IF_STILL_THERE = "if [it/that] [is] [still] free/there/available/possible/open/left/legal/allowed | if it fits"

RANKING = (
    f"{FALLBACKS} | {IF_STILL_THERE} | or | > | / | over | than | acceptable | before | ahead of | "
    "followed by | next | preferably | "
    "ideally | in that/this order | in order [of] [preference] | order | preference/preferences | "
    "priority/priorities | choice/choices | pick/picks | rank/ranking/ranked | prefer/preferred | "
    "favourite/favorite | backup/backups/fallback | back up | fall back | best first | best to worst | "
    "lowest/highest to lowest/highest : | "
    "if [both/all] [is] [already] taken/gone/unavailable | after it | "
    "if they/those/both are [both/all] taken/gone | list | wishlist | "
    "if [it/that] [is] not free/available | if [it/that] has gone | if [it/that] goes | if needed/necessary | "
    "if someone/somebody [else] takes/gets/has/wants/grabs/picks/nabs/steals it/that [first] | "
    "if [i] [can] not get/have it/that | "
    "if [i] do not get it/that | if need be | [just] in case | if <player> takes/gets/has/wants/grabs/picks/nabs/"
    "steals it/that "
    "[first] | if <player> has taken/chosen/picked it/that | if <player> gets there first | "
    "if <player> or <other:player> take/takes/get/gets/has/have/grab/grabs/pick/picks it/that [first] | "
    "if <player> beats me to it | if <player> leaves | "
    "if i can get/have it | top | reserve | runner up | second best | plan b | "
    "next best | go | wish | like/love | all <number> | [i] [would] settle for | happy with | whichever of | is left | "
    "hoping for | is ok/fine/good [too] | most | "
    "would be great/ideal/best/perfect , else/otherwise/or | after | alternatively | alternative | "
    "in descending order | most wanted | failing [both/those/them] | or else | then again"
)
RANKED_LAST = "last [resort] | at worst | worst case | if all else fails"
AFTER_IF = "is/has [already/still] [been] taken/gone/free/available/unavailable | is not free/available | goes"
"""As in “D24, and if D24 is taken, D16”."""

GONE = word_set(
    "had wants want gone goes taken takes take took unavailable chosen chooses choose picked picks pick grabbed "
    "grabs grab nabbed "
    "nabs "
    "nab pinched pinches pinch snatched snatches snatch stolen steals steal claimed claims bagged bags nicked nicks "
    "snaffled snaffles bagsied swiped swipes snagged snags beats beat miss lose fails falls snapped"
)
STILL_THERE = word_set("there free available left possible open get have going around grabs")
ABOUT_BEING_GONE = word_set(
    "or either of you it that this they those these them one both all is are has have was been gets get got not "
    "no longer can do does "
    "already still first someone somebody anyone else other others i me to before out on by then up for too also "
    "as well through the in 's"
)
"""“If Ben has pinched it” is made of these three, and of names."""
ENDS_OF_BEING_GONE = word_set("it that them gone taken goes first free available there too me unavailable")

WHICH_ONE = "one [on] [display/offer] [please] ,/-/: the <number>"
LIKE_THE_LAST = (
    "same end/side/place/spot/street/thing | beyond/past it/that | further along/out | same for/with | likewise | ditto"
)
THAT_ONE = "it/that/this/him/her [one] [please/then]"
BESIDE_IT = "of/after/before/to/beside it/that | its left/right | close/cap/seal/finish/complete/extend it/that"
ONLY_A_SIDE = "on/onto/to/for/at the left/right [end/side]"
OTHER_END = "other/opposite end/side"
NEXT_TURN = (
    "next/following/coming turn/round/go/move/year/time | queue [up] for [my] next turn/round | queue : | "
    "when my turn/day/go comes | when it is my turn/day/go"
)
IF_I_GET = (
    "if/when [i] get/got/receive/win/have/land <case> | if i end up with <case> | if [it] [is] <case> | "
    "with/on/for <case> : | should i get <case>"
)

# The kinds and orders that every game has

PHRASES = (
    Phrase("count", "<number> [x]", "{number}"),
    Phrase("count", "x <number>", "{number}"),
    Phrase("count", "a/an/another/single | 1 single", "1"),
    Phrase("count", "[a] couple/pair", "2"),
)
DONE = (
    "done/finished | i am [all] done/finished | end/finish [of] turn | end/finish my/your turn/go/day | "
    "that ends my turn | that is my turn/day over/done | my turn is over/done/finished | all done | "
    "turn done/ends | call it a day | "
    "stop there/here | that is me done/finished [for] [this] [game/day/round]"
)
PHRASINGS = (
    Phrasing("done", DONE, also="done | end [my] turn"),
    Phrasing("hold", "keep/leave/hold my/the turn open | do not end my/the turn [yet]"),
    Phrasing("undo", "undo [last] [order/step] | take back my/the last order/step"),
    Phrasing(
        "take back",
        "takeback | take back [last/previous] turn/move | take [last/previous] turn/move back | "
        "undo/redo/retract my [last/previous] turn/move/go | request/propose take back",
    ),
    Phrasing("allow take back", "allow/accept/agree/approve takeback | allow/accept/agree/approve take back"),
    Phrasing("preview", "preview"),
    Phrasing("resign", "resign [game] | i quit/concede/surrender [game]"),
    Phrasing("hint", "give/send/need/like hint | a hint | suggest a move"),
    Phrasing("review", "review game | give/send/need/like review | a review"),
    Phrasing("board", "show/send/see [whole] board"),
    Phrasing("log", "show/send/see [whole] log/history"),
    Phrasing("rules", "show/send/see rules"),
    Phrasing("help", "need help | help me"),
    Phrasing("next cancel", "cancel/clear/forget queue | cancel/clear/forget queued turn/orders/move"),
)
