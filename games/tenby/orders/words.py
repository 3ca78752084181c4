"""The plain words that people use for Tenby's orders. `named_things.py` has those for its cards and streets."""

from games.tenby.orders.named_things import SIDES, things
from games.tenby.rules.components import DECKS
from games.tenby.rules.view import View
from pbem.engine import Phrase, Phrasebook, Phrasing

_BEFORE = "before | in front of | ahead of"
_NEXT_TO = "next to | beside/alongside/against/onto | adjacent to"
_AFTER = "after | behind | following"

_EITHER_END = (
    "[open] end of [street] <street> | street <street> | <street> street | "
    "close/cap/finish/complete/seal/extend [off] [street] <street>"
)
_PUT = (
    "put/place/add/go/goes/stick/pop/lay/set/play/build/attach/drop/position/extend/use/tack/slot/plonk/bung/chuck/"
    "join/append/continue/sit/tuck/let/slap/plop/shove/throw/whack/plant/install/insert/affix/nestle/wedge/plunk/erect/"
    "construct/belongs/lengthen/grow/expand/deserves | "
    "close/cap/complete/seal/round [off] | finish off | to finish | off with"
)
_GET = (
    "take/get/grab/pick/choose/select/claim/nab/snag/bag/pinch/snatch/swipe/nick/pluck/snaffle/acquire/"
    "collect/secure/yoink/bagsy | pick/snap/scoop up | will have | "
    "go for/with | give me"
)
_TAKE = f"{_GET} | {_PUT}"
_DRAW = (
    "surprise me | draw/pull/peek | blind/blindly/unseen/random/gamble/mystery | top [card] | deck/pile/stack | "
    "face down | lucky dip | "
    "without looking/peeking/seeing | sight unseen | pot luck | at random"
)
_DRAWING = f"{_DRAW} | take/get/try/card/extra/chance/luck/risk/deal/off/give | {_PUT}"
_RINGS = "[all/both] [remaining/last/spare] [<number>] [remaining/last/spare] [life] ring/rings"
_BUY = f"buy/purchase/pay | pay/spend/use/with/for/using/blow/burn {_RINGS} | splash out"
_PRICE = f"pay/spend/use/with/for/using/cost {_RINGS} | <number> [life] ring/rings | pay"
_SCORE = (
    "for <number> [point/points] | [place/spot] where it gives/gets/scores/earns/makes [for] <number> [point/points] | "
    "with/that/which gives/scores [for] <number> [point/points]"
)
_SYMBOL = (
    "[use] [1/other] [terrace/pier/landmark] action/symbol | other on/for | market/row/display/town | face up | "
    f"followed by | {_SCORE}"
)
_INVITE = "resident/residents"
_INVITING = "use/take/draw/get/do/invite/new/action/symbol/2/cards/card/play/deck/look/see/recruit/pair/fresh/extra"
_INVITING += "/show/deal/give/reveal/meet/start | [to] choose/pick from"
_SPURN = "discard/drop/ditch/return/dump/bin/reject/lose/evict/toss/sack/chuck/dismiss/scrap/banish"
_CHOOSE = f"{_GET} | rank/prefer/want"
_REST = "rest | remaining/other/unused/leftover [2/3] actions/symbols | everything else | other 2/3 | both/all actions"

PHRASES = (
    *(
        Phrase("side", f"[far] {words} [hand] [end/side/edge] [of] [street/row] [with/containing] <street>", text)
        for side, words in SIDES.items()
        for text in [f"{side} of {{street}}"]
    ),
    *(
        Phrase("side", f"{street} [,] {words} [hand] [end/side]", f"{side} of {{street}}")
        for side, words in SIDES.items()
        for street in ("[end] street <street>", "<street> street", "end of <street>", "<street> 's")
    ),
    *(Phrase("side", f"{words} <first_card>", "left of {first_card}") for words in _BEFORE.split("|")),
    *(Phrase("side", f"{words} <last_card>", "right of {last_card}") for words in _AFTER.split("|")),
    *(Phrase("side", f"<own_street> {words} [end]", f"{side} of {{own_street}}") for side, words in SIDES.items()),
    *(Phrase("side", "<named_street>", f"{side} of {{named_street}}") for side in SIDES),
    *(Phrase("side", f"{words} <first_card>", "left of {first_card}") for words in _NEXT_TO.split("|")),
    *(Phrase("side", f"{words} <last_card>", "right of {last_card}") for words in _NEXT_TO.split("|")),
    *(
        Phrase("side", f"{words} [hand] [end/side] <street> 's street", f"{side} of {{street}}")
        for side, words in SIDES.items()
    ),
    Phrase("side", "start/beginning/front of [street] <street>", "left of {street}"),
    *(Phrase("side", _EITHER_END, f"{side} of {{street}}") for side in SIDES),
    Phrase("new", "[start/begin/open/found/make/form] [brand] new/fresh/separate street/streets/row | new", "new"),
    Phrase(
        "new",
        "start/begin/open/found/make/form a/my second/third/fourth street | "
        "start/begin/open/found/make/form a/another [pier/terrace] street | own street/row",
        "new",
    ),
    Phrase(
        "new",
        "start its own street | [start] street of its own | [street] on its own | [street] by itself | alone | "
        "another street",
        "new",
    ),
    *(
        Phrase("end", f"<new> [,] sea [edge/side] [facing] {side} | sea {side} [,] <new>", f"new sea {side}")
        for side in SIDES
    ),
    Phrase("auto", "auto/automatically/anywhere/wherever/autoplace/optimally", "auto"),
    Phrase("auto", "best place/spot/position [possible] | best place/spot/position you can [find] [for] [it]", "auto"),
    Phrase(
        "auto",
        "auto placed/place/placement | placed automatically | place it/them for me | you place/put it/them | "
        "you choose/pick/decide where | "
        "computer/game/system place/choose/decide/pick [where]",
        "auto",
    ),
    Phrase(
        "auto",
        "where/wherever [it/they] [will] scores/score/gives/gets/earns/fits/is/are/does/makes/adds/works [worth] "
        "most/best/highest/more [points]",
        "auto",
    ),
    Phrase(
        "auto", "for most/max/maximum points | highest/best scoring place/spot/position/end | wherever best", "auto"
    ),
    Phrase("end", "<side>", "{side}"),
    Phrase("end", "<new>", "new"),
    Phrase("end", "<auto>", "auto"),
    *(Phrase("near", f"{words} <street>", "left of {street}") for words in _BEFORE.split("|")),
    *(Phrase("near", f"{words} <street>", "right of {street}") for words in _AFTER.split("|")),
    Phrase("two_cards", "<a:pick> and <b:pick> [,] each <end>", "{a} {end}; take {b} {end}"),
    Phrase(
        "two_cards",
        "<a:pick> [and] and/then <b:pick> [,] both <side> | <a:pick> [and] and/then <b:pick> [go] <side>",
        "{a} {side}; take {b} {side}",
    ),
    Phrase("two_cards", "<a:pick> and/, <b:pick> [,] [and] [put/place] [both] <auto>", "{a} auto; take {b} auto"),
    Phrase("two_cards", "auto [place] <a:pick> , <b:pick> [,] and <c:pick>", "{a} auto; take {b} auto; take {c} auto"),
    Phrase("two_cards", "auto [place] <a:pick> and <b:pick>", "{a} auto; take {b} auto"),
    Phrase(
        "two_cards",
        "<pick> on/at both ends/sides [of] <street>",
        "{pick} left of {street}; take {pick} right of {street}",
    ),
    Phrase("two_bought", "<a:pick> [and] and/then <b:pick> [,] [both] <side>", "{a} {side}; buy take {b} {side}"),
    Phrase("chosen", "<resident> over/than <other:resident>", "{resident}"),
    Phrase("kept_and_spurned", f"{_SPURN} <other:resident> [,] [and/so] keep/take <resident>", "{resident}"),
    Phrase("kept_and_spurned", f"keep/take <resident> [,] [and] {_SPURN} <other:resident>", "{resident}"),
    Phrase(
        "kept_and_spurned", "keep/take/hold <resident> [,] [and] [let] <other:resident> [can] go/goes", "{resident}"
    ),
    Phrase("chosen", "<resident> stays/in [,] [and] <other:resident> goes/out/leaves", "{resident}"),
    Phrase(
        "two_cards",
        "[start] [2] new streets <a:pick> and <b:pick> | <a:pick> and <b:pick> [,] new streets",
        "{a} new; take {b} new",
    ),
    *(
        Phrase("batch", f"{count} <deck>", "; draw ".join(["{deck} auto"] * times))
        for times, count in enumerate(("[1]", "2", "3"), start=1)
    ),
    Phrase("two_batches", "<a:batch> [blind/unseen] and <b:batch>", "{a}; draw {b}"),
    Phrase("all_placed", "auto place both/them/all"),
    Phrase(
        "all_placed", "[put/place] them [all] <auto> | both/each/all [placed] <auto> | put/place both/all/each <auto>"
    ),
    Phrase("twice", "2 | twice | x 2"),
    Phrase("thrice", "3 [times] | x 3"),
    Phrase("gap", "left [hand] [side] [of] <mine> | before <mine> | in front of <mine>", "before {mine}"),
    Phrase("gap", "right [hand] [side] [of] <mine> | after/behind <mine>", "after {mine}"),
    Phrase("gap", "<new>", "new"),
    Phrase("wished", "<pick>", "{pick}"),
    Phrase("wished", "<pick> <side>", "{pick} {side}"),
    Phrase("wished", _INVITE, "resident"),
    Phrase("wished", "anything [else] | whatever [else] [is] [left/best] | whatever scores most/best", "anything"),
    Phrase("rings_too", "with/use/spend [all] [life] rings", "with rings"),
    Phrase("price", f"pay/spend/use/with/for/using/splash/blow/burn/cash/trade [out/in] {_RINGS} [for/on]"),
    Phrase("price", "<number> [life] ring/rings for/on"),
    Phrase("price", f"{_RINGS} buy/buys/get/gets | {_RINGS} go/goes on/towards | paid [for] with {_RINGS}"),
    Phrase("price", "spend <number> on"),
    Phrase("into_market", "to/into/in market/row"),
    Phrase("invited", _INVITE),
    Phrase("blind", _DRAW),
    Phrase("always", "from now on | always | every/each night/round/time | in future | automatically | standing"),
    Phrase("always", "rest of game | by default | remaining nights/rounds"),
    Phrase("for_a_ring", "[extra] [life] ring/rings | [take/get/gain] [1/a] [life] ring"),
    Phrase("several", "<symbol>", "{symbol}"),
    Phrase("several", "both/2 <symbol>", "{symbol}; ring {symbol}"),
    Phrase("symbols", "both/2 <symbol>", "{symbol}; ring {symbol}"),
    Phrase("symbols", "<a:several> and <b:several>", "{a}; ring {b}"),
    Phrase("the_rest", _REST),
    *(Phrase("taste", f"[most/more] {taste}/{taste}s [symbols/actions]", taste) for taste in (*DECKS, "resident")),
    Phrase("taste", "[most/more] [life] ring/rings", "rings"),
    Phrase("taste", "high/highest/higher/biggest [number/numbers/numbered/card]", "high"),
    Phrase("taste", "low/lowest/lower/smallest [number/numbers/numbered/card]", "low"),
    *(Phrase("deck", f"{deck}/{deck}s [deck/pile/stack]", deck) for deck in DECKS),
    Phrase("deck", "house", "terrace"),
    *(Phrase("symbol", f"{symbol} [action/actions/symbol/symbols]", symbol) for symbol in (*DECKS, "resident")),
)

_TASTE_WORDS = (
    "day/card/cards/one/pick/choose/take/ties/free/available/whichever | on/in tie | tie break/breaker | "
    "stop/quit asking [at] [night] | tiebreak/tiebreaker | break ties | if tied | whichever [day] [card] has | that has"
)
_DRAW_ORDER = "draw {deck} {auto?}"
PHRASINGS = (
    Phrasing(
        "days {day+}",
        f"days | {_CHOOSE}",
        also="for [<number>] ring/rings | day/card/cards/night/try/put | top/first pick/choice is | for tomorrow | "
        "[so] [i] [can] go/play first/early/last | day [card] is",
        needs_verb=False,
        is_ranking=True,
    ),
    Phrasing(
        "keep {resident}",
        f"keep/retain/invite/stays/stay/welcome/prefer/like | {_GET} | hold/hang on/onto | stick with | "
        "[can] moves/move in",
        also="resident/residents/choice/town/best/more/better | of the 2 [residents] | "
        "discard/return/drop/ditch other [one] | "
        "put other [one] back",
        needs_verb=False,
    ),
    Phrasing(
        "keep {spurned!}",
        f"{_SPURN} | goodbye/bye | can go/leave | put/send/throw back/away | get rid | do not want/need",
        "resident | keep/take/have other [one] | will have other [one]",
    ),
    Phrasing("keep {kept_and_spurned!}", "keep", "resident", needs_verb=False),
    Phrasing("keep {nth_resident!}", "keep"),
    Phrasing("keep {chosen!}", f"keep | {_GET}", "resident", needs_verb=False),
    Phrasing("take {pick} {end}", _TAKE, also=f"{_TAKE} | {_SYMBOL}"),
    Phrasing("take {pick!} {end}", _TAKE, also=f"{_TAKE} | {_SYMBOL}", needs_verb=False),
    Phrasing("take {pick!} {end}", "for <number> point/points"),
    Phrasing("wish {wanted+}", _GET, needs_verb=False),
    Phrasing("take {two_cards!}", _TAKE, also=f"{_TAKE} | {_SYMBOL}", needs_verb=False),
    Phrasing("buy take {pick} {end}", "buy/purchase | splash out", also=f"{_TAKE} | {_PRICE} | market/extra/action"),
    Phrasing("buy take {pick!} {end} {price}", _TAKE, also=f"{_TAKE} | buy/market/extra/action", needs_verb=False),
    Phrasing("buy take {two_bought!}", "buy/purchase", _PRICE),
    Phrasing("buy take {pick!} {end}", _TAKE, also=_TAKE, needs_verb=False, is_guess=True),
    Phrasing("take {pick!} {end}", "buy/purchase", also=_TAKE, is_guess=True),
    Phrasing("take {pick!} {near!}", _TAKE, also=_TAKE, needs_verb=False, is_guess=True),
    Phrasing("place {end} {drawn?}", _PUT, also=f"{_PUT} | town | {_SCORE}", needs_verb=False),
    Phrasing("place {near!} {drawn?}", _PUT, also=_PUT, needs_verb=False, is_guess=True),
    Phrasing(_DRAW_ORDER, _DRAW, also=f"{_DRAWING} | {_SYMBOL} | 1"),
    Phrasing(f"{_DRAW_ORDER}; {_DRAW_ORDER} {{twice}}", _DRAW, also=f"{_DRAWING} | all/each/more"),
    Phrasing(f"{_DRAW_ORDER}; {_DRAW_ORDER}; {_DRAW_ORDER} {{thrice}}", _DRAW, also=f"{_DRAWING} | all/each/more"),
    Phrasing(f"buy {_DRAW_ORDER} {{blind}}", _BUY, also=f"{_DRAWING} | {_BUY} | {_PRICE}"),
    Phrasing(f"buy {_DRAW_ORDER}", _DRAW, also=f"{_DRAWING} | 1", is_guess=True),
    Phrasing("buy resident", _INVITE, also=_INVITING, is_guess=True),
    Phrasing("draw {two_batches!} {all_placed}", _DRAW, also=_DRAWING),
    Phrasing("resident", _INVITE, also=f"{_INVITING} | {_INVITE} | 2 more"),
    Phrasing("buy resident {invited}", _BUY, also=f"{_BUY} | {_PRICE} | {_INVITING}"),
    Phrasing("buy resident {invited} {price}", "buy", also=_INVITING, needs_verb=False),
    Phrasing(f"buy {_DRAW_ORDER} {{price}}", _DRAW, also=f"{_DRAWING} | 1"),
    Phrasing(
        "reveal {deck}",
        "reveal/uncover/show | turn/flip [up/over] | add to market",
        also=f"{_PRICE} | up/over/new/extra/card/top/market/more/1/next/fresh/see",
    ),
    Phrasing(
        "reveal {deck!} {price}", "[to/and] see/view | so [i/we] can see | refresh", "new/extra/card/more/1/fresh/next"
    ),
    Phrasing("reveal {deck} {into_market}", "add/put/bring/deal", f"{_PRICE} | new/extra/card/more/1/fresh"),
    Phrasing(
        "move {mine} {gap}",
        "move/shift/relocate/reposition/slide/shuffle/transfer/shunt/budge/nudge/drag/rehome",
        also=f"{_PRICE} | put/place/over/go/out/across/sits | so [that] it is/sits/stands",
    ),
    Phrasing("move {mine!} {gap!}", "pick up | lift | take out", f"{_PRICE} | put/place/drop/set/down/back"),
    Phrasing(
        "ring {symbol} {for_a_ring}",
        "give/cash/trade/turn/swap/convert/exchange/skip/forgo/sacrifice/use/spend/discard/drop/pass | instead of | "
        "do not want/need",
        also="up/in/unused/spare/remaining/last/other/second/1/becomes/become/give | instead of | rather than",
        needs_verb=False,
    ),
    Phrasing(
        "ring {symbols!} {for_a_ring}", "give/cash/trade/turn/swap/convert/exchange", "up/in/unused/spare/remaining"
    ),
    Phrasing("ring {symbol!}", "give up | cash in | skip/forgo/sacrifice", "unused/spare/remaining/last"),
    Phrasing(
        "wish {wished+} {rings_too?}",
        "wishlist | wish list [is] | wishes [are] | wish for | first available/free of",
        "day/cards | when my day/turn comes",
        is_ranking=True,
    ),
    Phrasing(
        "done {the_rest}",
        "ring/rings/skip/pass | do not need/want",
        "give/up/cash/trade/turn/convert/take/become/life/bank/keep/leave/swap/exchange/go | can be/become | "
        "i am done/finished",
    ),
    Phrasing("done", "pass | finish there | that is all/everything"),
    Phrasing("done", "finish", is_guess=True),
    Phrasing("take {pick!} {end!}", "finish [off] with"),
    Phrasing("take {pick!} {side!}", "finish/end [off]", "street/row"),
    Phrasing("prefer {taste+} {always}", _CHOOSE, also=_TASTE_WORDS, needs_verb=False, is_ranking=True),
    Phrasing("prefer {taste+}", "prefer/preference", also=_TASTE_WORDS, is_ranking=True),
    Phrasing(
        "prefer off",
        "cancel/clear/stop/drop/remove/forget [standing/day] [card] preference/preferences | preference off | "
        "turn/switch off [standing/day] preference | ask me every/each night/round/time | "
        "stop choosing/picking [day] [cards] | choose/pick [day] days/cards myself",
        also="from now on | automatically",
    ),
)

PHRASEBOOK = Phrasebook[View](
    phrasings=PHRASINGS,
    phrases=PHRASES,
    things=things,
    also="[use] first/second/third/last/other/final action | keep/save/bank [all] [<number>] [remaining] [life] rings",
)
