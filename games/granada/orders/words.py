"""The plain words that people use for Granada's orders."""

from games.granada.orders.things import SIDES, things
from games.granada.rules.view import View
from pbem.engine import Phrase, Phrasebook, Phrasing

_BESIDE = "next to | next door to | beside/adjacent/touching/alongside/against/adjoining"
_CELL = "cell/square/position/space/spot/coordinates/coords/field/location/gap/hole/plot"

_GET = (
    "take/get/grab/pick/choose/select/nab/snag/claim/bag/snatch/pinch/nick/swipe/steal/yoink/fetch/obtain/secure/"
    "scoop/snaffle/lift/nail/trouser/gather/hoover/pluck/pilfer/seize/nobble/bagsy/dibs | "
    "help myself to | call dibs | walk away/off with | rake/reel in | "
    "will have | go for/with | help myself | hand/pass/deal me | hand over | "
    "pick/snap/scoop/hoover/gather up | give me"
)
_BUY_ONLY = (
    "buy/buys/purchase/acquire/procure/splurge | splash/fork/shell/lash out | stump/cough/pony up | "
    "spring for | invest in | treat myself"
)
_BUY = f"{_BUY_ONLY} | pay/spend/overpay/blow/burn | finish/end with | {_GET}"
_PUT = (
    "build/place/put/lay/set/add/stick/pop/drop/play/position/construct/erect/go/goes/move/bring/plonk/attach/slot/"
    "tuck/plop/slap/bung/chuck/install/insert/locate/sit/sits/squeeze/fit/site/fill/plug/shove/throw/plant/whack/"
    "deploy/situate/nestle/wedge/slide/slip/plunk/dump/anchor/affix/tack/shoehorn/belongs/"
    "stack/join/connect/extend/live/lives/stand/stands | put/set/lay down | placement"
)
_KEEP = (
    "keep/put/place/stick/pop/go/goes/move/send/hold/leave/save/add/set/drop/back/tuck/bung/chuck/stay/stays/sit/wait"
)
_AS_IT_IS = (
    "unflipped/unturned | as it is | as is | as it comes/stands | no flip/flipping | no need to flip | leave/keep | "
    "without/not flipping/flip/flipped/turning [over] | do not flip/turn [over] | face/side up | same side/face"
)
_ANY_CELL = (
    f"[only] [legal] [{_CELL}/place] where it fits | only [legal] {_CELL}/place [it] [fits] | anywhere/somewhere | "
    "wherever [it] [is/fits] [best]"
)
_PAYING = (
    "pay/spend/use/money/cash/coins/hand/overpay | from/in/off market | exact/exactly/full price/amount/money/change | "
    "[both] exact [payment/purchase] | no change | default/cheapest payment | [i] go again"
)
_FEE = "[pay] [3] [coin/coins] [flip] fee/cost | pay/for 3 [coins] | pay for [flip] | free [of] [charge]"
_TURN = "flip/flipped/turn/turned [over/around] | make/become/becomes/convert/change/show/showing"
_UNTIL = "until/till/til [i]"
_EXACTLY = "exactly/exact [price/money/change/amount]"

PHRASES = (
    Phrase("place", f"[{_CELL}/>] <x:number> [,] <y:number>", "at {x},{y}"),
    Phrase("place", "x/column/col <x:number> [,] [and] y/row <y:number>", "at {x},{y}"),
    Phrase("place", "y/row <y:number> [,] [and] x/column/col <x:number>", "at {x},{y}"),
    *(
        Phrase("place", f"[{_CELL}] {words} [hand] [side/edge] [of] <neighbour>", f"{side} of {{neighbour}}")
        for side, pattern in SIDES.items()
        for words in [*pattern.split("|"), *_BESIDE.split("|")]
    ),
    *(
        Phrase("place", f"{words} <neighbour> [,] {SIDES[side].split('|')[0]} side/edge", f"{side} of {{neighbour}}")
        for side, pattern in SIDES.items()
        for words in [*pattern.split("|"), *_BESIDE.split("|")]
    ),
    *(
        Phrase("place", f"{words} <neighbour> [,] on/to {pattern.split('|')[0]}", f"{side} of {{neighbour}}")
        for side, pattern in SIDES.items()
        for words in _BESIDE.split("|")
    ),
    *(
        Phrase("place", f"{words} <neighbour> [,] its {pattern.split('|')[0]} [side/edge]", f"{side} of {{neighbour}}")
        for side, pattern in SIDES.items()
        for words in _BESIDE.split("|")
    ),
    *(
        Phrase("place", f"[far] {pattern.split('|')[0]} [,] {words} <neighbour>", f"{side} of {{neighbour}}")
        for side, pattern in SIDES.items()
        for words in _BESIDE.split("|")
    ),
    Phrase(
        "payment", "with/using/pay/paying/spend/use/for/blow/burn/splash/w [for] [cards] <held>+ [cards]", "with {held}"
    ),
    Phrase("payment", "with/using/spend/blow/use all [my] money/cash | with everything | empty [my] purse/wallet/hand"),
    Phrase("payment", "hand/fork over <held>+ | part with <held>+ | give up <held>+", "with {held}"),
    Phrase("flip", "flip/flipped/reverse/reversed/invert [over] | turn/turned [it] over/around | turned", "flip"),
    Phrase("flip", "other/back/reverse/opposite/flip side/face [up] | face down | other way up", "flip"),
    Phrase("fee", "with/using/pay/paying/spend/use/for [for] [flip/fee] [with] <held>+", "with {held}"),
    Phrase("named_fee", "<held>+ [pays/covers] [for] [flip] flip/fee/turning [it]", "with {held}"),
    Phrase("named_fee", "pay/paying [for] the turn/turning with/using <held>+", "with {held}"),
    Phrase("named_fee", "flip paid [for] from/with/using/by <held>+", "with {held}"),
    Phrase("named_fee", "[flip] fee/cost [paid/comes] from/with/using/is <held>+", "with {held}"),
    Phrase("fee", "<named_fee>", "{named_fee}"),
    Phrase("unpaid", "<valued>+", "with {valued}"),
    Phrase("payment", "( <held>+ )", "with {held}"),
    Phrase("paid_for", "<held>+ for/on", "with {held}"),
    Phrase("displaced", "where <built> is/stands/sits | in <built> 's place/spot", "{built}"),
    Phrase("in_and_out", "<built> [comes] out [,] [and] <reserved> [goes] in", "{reserved} for {built}"),
    Phrase("in_and_out", "<reserved> [goes] in [,] [and] <built> [comes] out", "{reserved} for {built}"),
    Phrase("stored", "to/in/into/for reserve/storage"),
    Phrase(
        "last_tiles",
        "[any] final/last/leftover/remaining/endgame [market] tiles [at] [end] | hand out [tiles] | handout [tiles]",
    ),
    Phrase("last_tiles", "[free] tiles [i] [get] at end [of] [game] | end [of] game tiles | at end [of] game"),
    Phrase("last_tiles", "when game ends/finishes | at the end"),
    Phrase("goal", "<offer>", "{offer}"),
    Phrase("goal", "anything/something | any tile/building | a tile/building", "any tile"),
    Phrase("until", f"{_UNTIL} [can] buy/afford/get/pay <goal> | {_UNTIL} have enough <goal>", "{goal}"),
    Phrase("until", f"{_UNTIL} [can] buy/afford/get/pay <goal> {_EXACTLY}", "{goal} exactly"),
    Phrase("until", f"{_UNTIL} [can] pay/have {_EXACTLY} <goal>", "{goal} exactly"),
    Phrase("until", f"{_UNTIL} <goal> is affordable", "{goal}"),
    Phrase("awaited", "when/once [i] [can] buy/afford/get/pay <goal> | when/once [i] have enough <goal>", "{goal}"),
    Phrase("awaited", f"when/once [i] [can] buy/afford/get/pay <goal> {_EXACTLY}", "{goal} exactly"),
    Phrase("saved_for", "for/towards/toward <goal>", "{goal}"),
    Phrase("saved_for", f"for/towards/toward <goal> [,] {_EXACTLY}", "{goal} exactly"),
    Phrase("saved_for", f"for/towards <goal> {_UNTIL} [can] buy/afford/get/pay it {_EXACTLY}", "{goal} exactly"),
    Phrase("saved_for", f"for/towards <goal> {_UNTIL} [can] buy/afford/get/pay it", "{goal}"),
    Phrase(
        "saved_for", f"for/towards <goal> [until/till/til] i [can] have/pay/buy/afford {_EXACTLY}", "{goal} exactly"
    ),
    Phrase(
        "turns",
        "[up] [at] [most/max/maximum] <number> turns/rounds [at] [most/max/maximum/tops]",
        "up to {number} turns",
    ),
)

PHRASINGS = (
    Phrasing(
        "take {shown+}",
        f"{_GET} | collect/draw/pocket | top/stock up [blue/blues/green/greens/orange/oranges/yellow/yellows] with/on",
        also="money/cash/display/row/table/off/offer/hand/add/total/together/showing/pile/bank | [2/3] [money] cards | "
        "leave <shown>+ [alone] | some money | small/loose change | [that] [is] <number> in total/all | "
        "that is <number> [altogether] | make/makes/equals <number> [so both/them] | "
        "total/totalling/totaling <number> | "
        "<number> total/altogether | "
        "face up | action",
        needs_verb=False,
    ),
    Phrasing("take {shown+}", "extra/bonus/free action/go/turn/move | bonus"),
    Phrasing("take {any_shown!}", f"{_GET} | collect/draw", "display/row/table"),
    Phrasing("buy {offer} {payment?}", _BUY, also=f"{_PAYING} | {_BUY_ONLY} | get"),
    Phrasing("buy {offer} {unpaid!}", f"{_BUY_ONLY} | pay/pays for", also=_PAYING),
    Phrasing("buy {offer!} {payment!}", "buy", also=_PAYING, needs_verb=False),
    Phrasing("buy {offer!} {paid_for!}", _BUY, also=_PAYING, needs_verb=False),
    Phrasing("buy {priced!} {payment?}", _BUY_ONLY, also=_PAYING),
    Phrasing("buy {two_offers!}", _BUY, also=_PAYING),
    Phrasing(
        "buy {offer!} {payment?}",
        "please | for me | it is | first | want/like | exact/exactly | for/pay exactly",
        also=_PAYING,
    ),
    Phrasing("buy {offer!} {paid_for!}; build {offer} {place!} {flip?}", _BUY, f"{_PAYING} | {_PUT}", needs_verb=False),
    Phrasing("buy {offer!} {payment!}; build {offer} {place!}", _PUT, f"{_PAYING} | {_PUT}"),
    Phrasing("buy {offer!} {payment!}; reserve {offer} {stored}", "buy", f"{_PAYING} | {_KEEP}", needs_verb=False),
    Phrasing("buy {turned!} {payment?}; reserve {turned} flip {stored}", f"{_BUY} | want", f"{_PAYING} | {_KEEP}"),
    Phrasing("buy {offer!}", "buy", needs_verb=False, is_guess=True),
    Phrasing("buy {slot!} {payment?}", _BUY_ONLY, also=_PAYING),
    Phrasing("buy {offer!} {payment?}; build {offer} {place!} {flip?}", _BUY, f"{_PAYING} | {_AS_IT_IS}", False),
    Phrasing(
        "buy {turned!} {payment?}; build {turned} {place!} flip",
        f"{_BUY_ONLY} | {_GET} | want",
        f"{_PAYING} | {_TURN} | {_PUT}",
        False,
    ),
    Phrasing("buy {turned!}; build {turned} {place!} flip {named_fee!}", _BUY_ONLY, f"{_TURN} | {_PUT}", False),
    Phrasing("buy {offer!} {payment?}; reserve {offer} {flip?} {stored}", _BUY, also=_PAYING),
    Phrasing(
        "build {loose} {place}",
        _PUT,
        f"{_PUT} | city/out/down | 1 {_CELL}/tile | {_AS_IT_IS} | {_ANY_CELL}",
        needs_verb=False,
    ),
    Phrasing("build {loose} {place} {flip!} {fee?}", _PUT, f"{_PUT} | city | {_FEE} | {_ANY_CELL}", needs_verb=False),
    Phrasing("build {turned!} {place} flip {fee?}", _PUT, f"{_PUT} | city/down | {_TURN} | {_FEE}", needs_verb=False),
    Phrasing("build {priced!} {place!} {flip?}", _PUT, _PUT, needs_verb=False),
    Phrasing("buy {newcomer!}; build {newcomer} {place!} {flip?}", _PUT, _PUT),
    Phrasing("buy {unheld!}; build {unheld} {place!}", "build/construct/erect"),
    Phrasing("buy {offer!}; build {offer} {place!} {flip?}", _PUT, is_guess=True),
    Phrasing("buy {offer}; build {offer} {place!}", "build/place/put", is_guess=True),
    Phrasing("buy {offer!}; reserve {offer} {flip?}", "reserve", _KEEP, is_guess=True),
    Phrasing(
        "reserve {loose} {flip?}",
        "reserve/store/stash/shelve/storage/bank/mothball/stow/stockpile/bench/sideline/warehouse | on ice | "
        "on the side/bench | aside | for later | to 1 side | hang/hold on/onto | "
        "park it | sit on it | off board | hold [it] back | keep it back | do not build [it] [yet]",
        also=f"{_KEEP} | for later | reserve/store | do not build [yet] | for free | {_AS_IT_IS} | "
        "until/till i have/make/find room/space | until/till [it] fits",
    ),
    Phrasing(
        "reserve {turned!} flip",
        "reserve/store/stash/shelve | aside",
        also=f"{_KEEP} | reserve | park it | {_TURN} | for free",
    ),
    Phrasing(
        "give {loose}",
        "dirk | pass to dirk | donate | give away | neutral [player/collector] | collector",
        also="give/gives/hand/send/donate/go/goes/get/gets/over/gift/present/dirk/collector/donate | can/may have",
    ),
    Phrasing(
        "remove {built}",
        "remove/demolish/dismantle/lift/unbuild/withdraw/retire/bulldoze/scrap/yank/raze/flatten/uproot/"
        "extract/unplace | rip/dig out/up | "
        "take/pull [back] out/off | out/off [of] city/map/board | "
        "get rid | take away | "
        "tear/knock/take/pull down | to/in/into reserve",
        also=f"{_KEEP} | take/pull/return/city/town/rebuild/out/off/away/store/shelve | pick up | to/in/into reserve",
    ),
    Phrasing("remove {built!}", "out", "rebuild/comes/goes"),
    Phrasing("remove {built!}", "reserve", "city", is_guess=True),
    Phrasing("swap {reserved} for {displaced!}", _PUT, f"{_PUT} | city/rebuild"),
    Phrasing(
        "swap {reserved} for {built}",
        "swap/exchange/replace/switch/substitute/trade/change | instead of | in place of | replaces | takes place of | "
        "in its place/spot/stead",
        also=f"against/out/city/places/rebuild/over/round/around/take/pull/remove/lift | {_PUT}",
    ),
    Phrasing("swap {in_and_out!}", "swap", "city/reserve/rebuild", needs_verb=False),
    Phrasing(
        "pass",
        "pass/skip/decline/forgo/waive/forfeit | "
        "skip/decline/forgo/waive/forfeit extra/second/bonus/free action/go/turn/move | "
        "no extra/second/more/further/bonus action/actions/go [needed/required] | "
        "do nothing | no bonus | pass [up] on bonus | "
        "do not want/need/use/take extra/bonus/second action | will not use/take extra/bonus/second action",
        also="action/turn/up | pass",
    ),
    Phrasing(
        "save for {until!} {turns?}",
        "[keep] take/collect/grab/get/draw [best/highest/biggest/most] money/cash/card/cards | take best | "
        "[keep] save [up] [money] | put/set/leave me on autopilot/auto | autopilot",
        also="each/every turn/round",
    ),
    Phrasing(
        "save for {saved_for!} {turns?}",
        "[start/begin/keep] save [up] | auto save | autosave",
        "put/set me on autopilot/auto",
    ),
    Phrasing("save for {awaited!} {turns?}", "wake/tell/ask/ping me [up] | let me know"),
    Phrasing("save off", "stop/cancel/quit save [up]"),
    Phrasing(
        "final ask {last_tiles}",
        "ask | be asked | check with me | consult me | myself | by hand | manually",
        also="place/put/where/about/go/choose/tiles | at end | before placing [anything] | before you place/put",
    ),
    Phrasing("final auto {last_tiles}", "auto/automatically | for me", also="place/put/placed/tiles | automatically"),
)


PHRASEBOOK = Phrasebook[View](
    phrasings=PHRASINGS,
    phrases=PHRASES,
    things=things,
    also="[use/take] extra/bonus/second/free/additional/third action/turn/move/go | as bonus/extra | "
    "use my action/turn | [which] [gives/earns] another action/go | that is exact | which is exact",
)
