"""The plain words that people use for Grinivil's orders. `named_things.py` has those for a position's things."""

from dataclasses import replace

from games.grinivil.orders.named_things import COINS, kind_names, things
from games.grinivil.rules.components import ABILITIES, HOUSE, RING_TILES, TOKEN_KINDS
from games.grinivil.rules.log_words import POWERS
from games.grinivil.rules.sealed_bids import LEAST_BID
from games.grinivil.rules.view import View
from pbem.engine import Phrase, Phrasebook, Phrasing, any_of

_RESOURCES = {"c": "concrete/cement", "w": "wood/timber/lumber", "i": "iron/steel"}
_VP = "vp/vps/point/points | victory point/points"
_THEY = "he/she/they"
_EXCHANGE = "convert/exchange/trade/turn/change/swap"
_GO = "off/go/move/head/visit/use/stop/tile/space/action/take/do/pop/nip/walk/hop/swing/over/round/along"
_PRICE = f"pay/spend/for/with/using/cost [extra] [<number>] {COINS} [each] | pay/spend/for [extra] <number> | pay [for]"
_GET = "take/get/grab/pick/choose/select/collect/claim/nab/snag | pick up | will have | go for | give me"
_BUILD = (
    "build/construct/erect/start/begin/open/raise/found/place/establish/make | put/set [up] | add | "
    "break ground | goes up | ground floor | "
    "stick/pop/plonk/create/commence/site | throw/knock up | "
    "lay [foundation/foundations] | foundation/foundations for/of"
)
_CONTINUE = (
    "continue/extend/help/resume | work on | lend [a] hand | pitch in | carry/press/crack on | "
    "keep building | another/next/second/further floor/storey"
)
_FLOOR = (
    "with/use my <resource> [and] [<other:resource>] | "
    "[first/second/third/next/ground/new/1/more] floor/storey/story/level/block | "
    "building/construction/site/plot/new/work | <player> 's land | for <number> vp/point/points"
)
_FINISH = "finish/complete | top/last/final floor/storey | top off/out | roof"
_SELL_HOUSE = (
    "sell/sale/move/moves/house/buys/settle/put/rent/install/goes/gets/rehouse/live/lives/let/"
    "sold/lodge/accommodate | found/have/got a buyer | buyer for | can have | hand/give [over] keys"
)


PHRASES = (
    *(
        Phrase("resource", f"{words}/{letter}" if letter != "i" else words, letter)
        for letter, words in _RESOURCES.items()
    ),
    Phrase(
        "lot",
        "<count> [more] [unit/units/piece/pieces/lots/loads/plank/planks/bag/bags/bar/bars/blocks] <resource>",
        "{count}{resource}",
    ),
    Phrase("lot", "<resource> x <number>", "{number}{resource}"),
    Phrase("lot", "<number> i", "{number}i"),
    Phrase("lot", "<number> of each", "{number}c {number}w {number}i"),
    Phrase("lot", "<resource> [,] <number> of them/it/those", "{number}{resource}"),
    Phrase("own_lot", "<lot>", "{lot}"),
    Phrase("ware", "<lot>", "{lot}"),
    Phrase("ware", "<resource>", "1{resource}"),
    Phrase("item", "<ware>", "{ware}"),
    Phrase("item", "<count> tree/trees", "{count} trees"),
    Phrase("item", "tree", "1 tree"),
    Phrase("trees", "<count> [more] [tree/trees/sapling/saplings]", "{count}"),
    Phrase("bought_trees", "<count> [more/new] tree/trees/sapling/saplings | tree/trees [x] <count>", "{count}"),
    Phrase("bought_trees", "trees , <count> of them | tree shop/tile/nursery <count>", "{count}"),
    Phrase(
        "shop_tile",
        "discount/discounted/cheap/cheaper/cheapest/cheaply/discounter [market/shop/store/price/place]",
        "at discount",
    ),
    Phrase("shop_tile", "where/wherever it/they is/are cheap/cheaper/cheapest", "at discount"),
    Phrase("shop_tile", "with/for [the] 3 [coins] off", "at discount"),
    Phrase("shop_tile", "at/to/on/from [normal/regular/ordinary/standard/usual/main] market", "at market"),
    Phrase(
        "build_tile", "[using/via] build+ | [using/via] build plus | second/dearer/expensive build tile", "at build+"
    ),
    Phrase(
        "build_tile", "[using/via/use] normal/regular/ordinary/plain/first/cheaper/standard build [tile]", "at build"
    ),
    Phrase("shops", "using/via/with <site>+", "using {site}"),
    *(
        Phrase(
            f"{letter}_value", f"{words} [is] [worth] <number> | <number> per/for/a/each {words}", f"{letter}{{number}}"
        )
        for letter, words in _RESOURCES.items()
    ),
    Phrase("project", "<token>", "{token}"),
    Phrase("project", "shop/shops", "shop"),
    Phrase("project", "public [building/buildings]", "public"),
    Phrase(
        "pledge", f"<number> [{COINS}] for/on/to/towards [any] <project> | <project> <number>", "{project} {number}"
    ),
    Phrase("from_space", "from [space/tile] <number> [on/onwards]", "from {number}"),
    Phrase("limit", f"max/maximum/limit <number> [{COINS}] | up to <number> [{COINS}]", "max {number}"),
    Phrase(
        "limit",
        f"at most <number> [{COINS}] | no more than <number> [{COINS}] | <number> [{COINS}] or less",
        "max {number}",
    ),
    Phrase(
        "limit",
        "if [price/it] is/costs <number> or less/under/lower | if [price/it] is no more than <number>",
        "max {number}",
    ),
    Phrase("least", "min/minimum <number> | at least <number> | <number> or more/better", "min {number}"),
    Phrase("paying", "pay/paying/with/using <lot>+", "paying {lot}"),
    *(Phrase("kind", kind_names(kind), kind) for kind in (HOUSE, *TOKEN_KINDS)),
    *(Phrase("token", kind_names(kind), kind) for kind in TOKEN_KINDS),
    Phrase("sum", f"<number> [{COINS}]", "{number}"),
    Phrase("bid", f"<number> [{COINS}]", "{number}"),
    Phrase("bid", "[bare] minimum/min/least/lowest [possible/allowed]", str(LEAST_BID)),
    Phrase("opening_bid", "<bid>", "bid {bid}"),
    Phrase("own_offer", "<sum>", "offer {sum}"),
    *(
        Phrase("tree_move", f"{count} [tree/trees] {route}", " ".join(["{a}>{b}"] * times))
        for times, count in enumerate(("[a/1]", "2", "3"), start=1)
        for route in ("[from] <a:source> [over] to/into/> <b:sector>", "to/into/in <b:sector> from <a:source>")
    ),
    Phrase("source", "<sector>", "{sector}"),
    Phrase("source", "[general] supply", "supply"),
    Phrase("exchange", "<a:ware>+ for/against [<player>] <b:ware>+", "give {a} take {b}"),
    Phrase("exchange", "<b:ware>+ for my <a:ware>+", "give {a} take {b}"),
    Phrase("exchange", "<b:ware>+ for <count> of my <resource>", "give {count}{resource} take {b}"),
    Phrase("exchange", "give [<player>] <a:ware>+ [,] [and] take/get/receive <b:ware>+", "give {a} take {b}"),
    Phrase("exchange", f"give <a:ware>+ [,] [and] {_THEY} gives/give <b:ware>+", "give {a} take {b}"),
    Phrase("exchange", f"{_THEY} gets/get <a:ware>+ [,] [and] i get/take <b:ware>+", "give {a} take {b}"),
    Phrase("exchange", f"i get/take <b:ware>+ [,] [and] {_THEY} gets/get <a:ware>+", "give {a} take {b}"),
    Phrase("exchange", "take <b:ware>+ off/from you [,] [and] you get/gets <a:ware>+", "give {a} take {b}"),
    Phrase("exchange", "take/get <b:ware>+ [<player>] [,] [and] give <a:ware>+", "give {a} take {b}"),
    Phrase(
        "deal",
        "<a:ware>+ to/with <player> for <b:ware>+ | <a:ware>+ for [1] <player> 's <b:ware>+ | "
        "<player> gets <a:ware>+ [,] [and] i get/take <b:ware>+ | "
        "give <a:ware>+ [,] [and] <player> gives <b:ware>+ | [1] <player> 's <b:ware>+ [,] and give <a:ware>+ | "
        "<player> 's <b:ware>+ for <a:ware>+ | <b:ware>+ from/off <player> [,] [and] give/for <a:ware>+",
        "{player} give {a} take {b}",
    ),
    *(
        Phrase(
            "conversion",
            f"sell/cash/spend/sacrifice/redeem/liquidate/burn/{_EXCHANGE} [in/out] <number> {vp}",
            "{number}",
        )
        for vp in _VP.split("|")
    ),
    *(
        Phrase("conversion", f"{lead_in} <number> {vp}", "to {number}")
        for lead_in in ("buy/purchase/get/want", f"[<price:number>] {COINS} to/into/for/on", f"{_EXCHANGE} to/into/for")
        for vp in _VP.split("|")
    ),
    *(Phrase("conversion", f"<number> {vp} to/into/for {COINS}", "{number}") for vp in _VP.split("|")),
    Phrase("roll", "roll/reroll [die/dice] [first] | fresh/new roll", "roll"),
    Phrase("spaces", "<count> [space/spaces/step/steps]", "{count}"),
    Phrase("space", "[space/tile] <number>", "{number}"),
    *(Phrase("space", tile, tile) for tile in RING_TILES),
    Phrase(
        "always", "always | from now on | all/every/any/future | automatically/auto | in future | whenever/if there is"
    ),
    Phrase("step", "auction/auctions | if/when/whenever anyone/someone starts/calls/holds auction", "auction"),
    Phrase("step", "crowdfund/crowdfunds/crowdfunding/crowdfundings", "crowdfund"),
    Phrase(
        "endgame", "[if/when] sudden death [begins/starts/comes] | [if/when] endgame [begins/starts/comes] | end game"
    ),
    Phrase(
        "both_floors", "both/2 floors/storeys | in 1 go | whole/entire/complete/full | all the way [up] | to completion"
    ),
    Phrase("own_resident", "<any_resident>", "{any_resident}"),
    Phrase("shown_resident", "<any_resident>", "{any_resident}"),
    *(
        Phrase("in_and_out", words, "{own_resident} for {shown_resident}")
        for words in (
            "<shown_resident> [comes] in [,] [and] <own_resident> [goes] out",
            "<own_resident> [goes] out [,] [and] <shown_resident> [comes] in",
            "want <shown_resident> than <own_resident>",
        )
    ),
    Phrase("for_cash", f"for/into {COINS} | on/onto/to market"),
    Phrase("planted", "<count> tree/trees in/into/to/for <sector> | trees <count> in <sector>", "{count} {sector}"),
    Phrase("planted", "<own_trees> in/into <sector>", "{own_trees} {sector}"),
    Phrase("final", "final/last sale"),
    Phrase("displayed", "from/off display/row"),
    Phrase("idly", "[and] do nothing | without acting | [and] take no action"),
    Phrase("bonus", "bonus/free"),
    Phrase("again", "extra/bonus/second/free action/turn/go"),
    Phrase("mimic", "mimic/copy/follow/imitate [<player>] | as follower"),
)

_RATE = (
    f"[<number>] {COINS} [each] | current/present/showing/die/rate/dice/each | as it lies/stands/is | no roll | "
    f"without rolling | no reroll | do not roll/reroll | <die> | value/price | {_GO}"
)
_PAVING = (
    "build/lay/make/pave/road/street/arc/spoke/link/main/put/down/works/finish/add | with/using/spend/use [2] concrete"
)
_ACTIONS = (
    Phrasing(
        "buy {lot+} {shop_tile?} {limit?}",
        f"buy/purchase/order/acquire/procure/fetch | {_GET} | stock/load/top up | shopping | shop for",
        f"{_GO} | resources/price/shopping | {_PRICE}",
    ),
    Phrasing("buy {lot+} {shop_tile?} {limit?}", "please | want | for me", "resources"),
    Phrasing("buy {lot+} {shop_tile!} {limit?}", "shopping/shop", f"{_GO} | resources", needs_verb=False),
    Phrasing(
        "sell {own_lot+}",
        "sell/offload/flog/unload/liquidate/peddle | cash in",
        f"{_GO} | get rid | sell tile | market/off/back/spare/surplus | {_PRICE} | "
        "for whatever it/they fetch/fetches | for what/whatever i can get",
    ),
    Phrasing("sell {own_lot+} {for_cash}", "get rid | dump/trade/turn/exchange/swap", f"{_GO} | market/off/spare"),
    Phrasing("build {site} {kind?} {paying?} {build_tile?}", _BUILD, f"{_BUILD} | {_FLOOR} | go/tile/use"),
    Phrasing("build {site} {kind} {paying?} {build_tile?}", _BUILD, f"{_BUILD} | {_FLOOR} | go/tile", needs_verb=False),
    Phrasing("build {begun} {paying?} {build_tile?}", _CONTINUE, f"{_BUILD} | {_CONTINUE} | {_FLOOR}"),
    Phrasing("build {last_floor} {paying?} {build_tile?}", _FINISH, f"{_BUILD} | {_FINISH} | {_FLOOR} | off/up"),
    Phrasing(
        "sale {own_resident} {house} {shops?}",
        f"{_SELL_HOUSE} | find",
        f"{_SELL_HOUSE} | resident/make/tile/go/give/find | [that] is ready | ready | cash in",
    ),
    Phrasing("sale {own_resident!} {house!} {shops?}", "[move/moves] into"),
    Phrasing(
        "explore {slot}",
        "explore/survey/discover/prospect/annex | scout [out] | expand town | expand to/into | "
        "buy/add/claim/place [new] land | new/take land | put/add/place [new] [land] tile",
        f"{_GO} | claim it | [last/only] land/slot/plot [available/left] | "
        f"land/slot/new/parcel/plot/town/works/inner/outer/ring | {_PRICE}",
    ),
    Phrasing(
        "explore {slot!}",
        "buy/purchase/claim/add | open up",
        f"land/slot/new/parcel/plot/tile/works | {_PRICE} | {_GO}",
    ),
    Phrasing("road {road}", "pave/road/street/tarmac/asphalt/surface/roadworks | concrete over", f"{_PAVING} | {_GO}"),
    Phrasing("trees {bought_trees}", f"buy/purchase/order | {_GET} | stock up", f"{_GO} | {_PRICE}", needs_verb=False),
    Phrasing(
        "plant {trees} {sector}",
        "plant/sow/fill | green up | put/go/goes/stick/pop/place/add/bung",
        f"sector/park/tree/trees/plant/up | {_GO}",
    ),
    Phrasing(
        "plant {planted!}", "plant/fill", f"sector/tree/trees/up/all/last/remaining/only | {_GO}", needs_verb=False
    ),
    Phrasing(
        "take {shown_resident}",
        f"{_GET} | recruit/invite/adopt/draw/add/want/please/bring/risk/joins | sign up | take on | for me | "
        "into/to hand | new resident",
        f"resident/card/display/hand/row/new | {_GO}",
    ),
    Phrasing("take {shown_resident!}", "resident tile/space/action", _GO),
    Phrasing("take {shown_resident!}", "take", needs_verb=False, is_guess=True),
    Phrasing("swap {in_and_out!}", "swap", needs_verb=False),
    Phrasing("take {shown_resident!} {displayed}", "take", "resident/card", needs_verb=False),
    Phrasing(
        "swap {own_resident} for {shown_resident}",
        "swap/exchange/replace/switch/trade/change | get rid | in place of | instead of | ditch/discard/drop",
        "resident/card/display/hand/out/against/take/other/get/grab/pick | bring in | "
        f"in exchange/return for | {_PRICE}",
    ),
    Phrasing(
        "warehouse",
        "warehouse/bay | storage",
        "need/buy/build/get/add/purchase/small/new/extra/1/second/more/expand/extend/enlarge/upgrade/bay/storage/"
        f"warehouse/room | {_GO} | {_PRICE}",
    ),
    Phrasing(
        "auction {opening_bid?}",
        "auction | open/start bidding | put [lot/something] up for auction",
        "start/open/hold/call/begin/run/launch/organise/organize/bid/offer/opening/new/trigger/put/sealed/"
        "secret | kick off | "
        f"will have | show/see lot [first] | [for] [5] resources | for 5 resources and 1 vp | {_GO}",
    ),
    Phrasing("convert {conversion} vp {roll?} {least?} {limit?}", _EXCHANGE, f"{_RATE} | spend/buy", False),
    Phrasing(
        "convert ask", "convert/conversion", "roll/die/dice/first/ask/see | decide/choose [after/later]", is_guess=True
    ),
    Phrasing("import ask", "import", "roll/see/show price [first] | roll | ask | [before] decide/choose | tile"),
    Phrasing(
        "subsidy",
        "subsidy/subsidies/grant/handout/dole",
        f"{_GET} | draw/ask/apply/receive/government/town/subsidy | [<number>] {COINS} | {_GO}",
    ),
    Phrasing(
        "optimize {resource}",
        "optimize/optimise/optimization/optimisation",
        f"{_GET} | make it | warehouse/warehouses/1/free/name | {_GO}",
    ),
    Phrasing("import {item+} {limit?}", "import", f"buy/get/price/each | {_GO}"),
    Phrasing(
        "trade {player} {exchange}", "trade/swap/exchange/give", "force/make/trade/swap/use/tile | just 1 | 1 for 1"
    ),
    Phrasing(
        "trade {deal}", "trade/swap/exchange/give/take/get", "force/make/trade | in return/exchange | 1 for 1", False
    ),
    Phrasing("replant {tree_move+}", "replant/move/transplant/shift/relocate"),
    Phrasing(
        "crowdfund {site} {token} {own_offer?}",
        "crowdfund/crowdfunding/crowdfunder | crowd fund/funding",
        "start/open/launch/begin/call/build/offer/bid/pledge/put/contribute/chip/site/organise/organize/run/hold/raise/"
        "campaign | set up | kick off",
    ),
)
_END_GAME = (
    "finish [last] [game/lap] | go/move/head/walk/proceed/run/off/back/home to start | cross [finish] line | "
    "straight to start | walk/take me to finish | finish me off | "
    "call it a game | wrap [it/things] up | head home | take me home | take me to start | end my/your game/lap | retire"
)
_BECOME = (
    f"become/be/hire/play/put/place/worker/ability/role/job/send/activate/work/make/employ/lap/1/power | {_GET} | {_GO}"
)
_ABILITIES = tuple(
    Phrasing(f"{ability} {{{ability}_tile?}}", ability, f"{_BECOME} | {any_of(POWERS[ability])}")
    for ability in ABILITIES
)
_NOT_BIDDING = (
    "pass/skip/fold/nothing/none/decline/abstain | no bid/offer/thanks/interest/contribution | no thank you | "
    "not bidding/interested/offering/contributing | i am out | count/leave me out | sit/stay out | "
    "not this time/one | can not help/afford [it] | no money/coins/cash | "
    "keep/save my money/coins/cash | sit/sitting this one out | leave this one to you [2/both] | not for me | "
    "too rich/dear/expensive/steep for me | will/do not [be] bid/offer/contribute | not bid/offer/contribute"
)
_NAME_SUM = (
    "bid/offer/pay/go/say/raise/try/stretch/risk/wager | put me down/in | put in/up | count me in | i am in | "
    "make it | "
    "i am good for"
)
_NAMING_SUM = "bid/offer/up/make/sealed/secret/token/modest/final/put/place/go/high | as high as"

PHRASINGS = (
    *_ACTIONS,
    # Where the nearer tile cannot be used, the other is the one legal choice.
    *(replace(one, order=one.order.replace("_tile?", "_tile")) for one in _ACTIONS if "_tile?" in one.order),
    *_ABILITIES,
    *(replace(action, order=f"again {action.order} {{again?}}") for action in (*_ACTIONS, *_ABILITIES)),
    *(replace(action, order=f"mimic {action.order} {{mimic}}") for action in _ACTIONS),
    Phrasing("build {site} {kind?}; and floor {both_floors}", _BUILD, f"{_BUILD} | {_PRICE} | whole/entire", False),
    Phrasing("sale {own_resident!} {no_house!}", "sell"),
    Phrasing("buy {ware+}", "buy", needs_verb=False, is_guess=True),
    Phrasing("sell {ware+}", "sell", needs_verb=False, is_guess=True),
    Phrasing("bid {bid}", _NAME_SUM, f"{_NAMING_SUM} | lot/auction", needs_verb=False),
    Phrasing(
        "offer {sum}",
        f"{_NAME_SUM} | pledge/contribute/contribution/give/donate/invest | chip/put/throw/pitch in | back",
        f"{_NAMING_SUM} | crowdfunding/crowdfund/project/pot | [towards] <token> | towards",
        False,
    ),
    Phrasing("bid 0", _NOT_BIDDING, f"bid/lot/auction/one/time | {_NOT_BIDDING}"),
    Phrasing("offer 0", _NOT_BIDDING, f"offer/give/crowdfunding/one/time | <token> | {_NOT_BIDDING}"),
    Phrasing("pass {space}", "pass | do nothing | without acting", "go/move/head | without acting"),
    Phrasing("pass {space!} {idly}", "move/go/head/walk/step"),
    Phrasing("move {space!}", "move/go/head", "look/see/first/prices/past/start", is_guess=True),
    Phrasing(
        "finish",
        _END_GAME,
        f"{_END_GAME} | go/move/head/start/home/up/i/end | i am done | nothing left/else/more to do | call it a day",
    ),
    Phrasing("hurry {spaces}", "hurry/rush/quicker/faster/sooner | shift less", f"up/less/go/move/pay | {_PRICE}"),
    Phrasing(
        "and floor",
        "further/another/second/extra/next floor/storey | 1 more floor | top floor | finish it",
        f"add/build/put/top | {_PRICE}",
    ),
    Phrasing("and road {road}", "pave/road", f"{_PAVING} | {_PRICE} | next/beside/outside/adjacent | in front"),
    Phrasing("and sale {own_resident} {shops?}", _SELL_HOUSE, f"{_SELL_HOUSE} | resident/away/new/make"),
    Phrasing("and none", "nothing more/else/further | no associated action"),
    Phrasing("bonus road {road} {bonus?}", "pave/road", f"use/take/go/goes | {_PAVING} | will have"),
    Phrasing(
        "bonus land {slot} {bonus?}",
        "land/explore/parcel | bonus/free tile",
        "use/put/place/add/tile/take/land/go/goes/town/explore",
    ),
    Phrasing("bonus road {road!} {bonus}", "use/take/choose", needs_verb=False),
    Phrasing("bonus plant {trees} {sector} {bonus?}", "plant", "use/sector/tree/trees"),
    *(Phrasing(f"{verb} none", "let it go | no thanks") for verb in ("and", "again", "bonus", "import", "convert")),
    Phrasing("import none", "import/buy nothing"),
    Phrasing("bonus none", "skip/decline/forgo/no bonus | pass on bonus"),
    Phrasing("again none", "skip/decline/forgo/no extra action | pass on extra action"),
    Phrasing("discard {own_lot+}", "discard/dump/drop | throw [away/out] | get rid", "away"),
    Phrasing("jump", "jump/leap/hop", "start/back/ahead/take/go | whole/full/fresh [last/final] lap"),
    Phrasing(
        "stay",
        "stay/remain | not jumping | do/will not jump | no jump",
        "put | where i am | play/finish [out] lap | stay",
    ),
    Phrasing("endgame jump {from_space?} {endgame}", "jump", "start"),
    Phrasing("endgame stay {endgame}", "stay/remain | do/will not [be] jump | not jumping", "stay/put | where i am"),
    Phrasing("endgame ask {endgame}", "ask | be asked", "about [jumping] | whether jump/stay"),
    Phrasing(
        "auto {step} pass {always}",
        "pass/skip | never bid/offer | no bids/offers | count me out | will/do not [be] bid/offer",
        "never want to bid/offer | i never win [them] | do not [bother] ask [about] [any] [more] | any more",
    ),
    Phrasing(
        "auto auction value {c_value!} {w_value!} {i_value!} {limit?}",
        "auction/auctions",
        "always/all/every/any/future/auto/automatically/bid/value/standing | from now on",
    ),
    Phrasing("auto crowdfund {pledge+} {always}", "crowdfund/crowdfunding", "offer/bid/pledge/give/contribute"),
    Phrasing("auto {step} ask {always?}", "ask", "about | each/every time"),
    Phrasing(
        "choose {token!}", "choose/pick/take/make/build/begin | will have | go for/with", "town", needs_verb=False
    ),
    Phrasing(
        "prefer {token+}",
        "prefer | [if/when] town builds/build",
        "land/town/build/sites/site/grey/striped",
        is_ranking=True,
    ),
    Phrasing(
        "keep {resource+}",
        "keep",
        "if/when [warehouse/warehouses/bays] [is/are] full | if/when [bays] overflow | "
        "if/when i run out [of] room/space",
        is_ranking=True,
    ),
    Phrasing("final {own_resident} {house} {final}", _SELL_HOUSE, _SELL_HOUSE, needs_verb=False),
    Phrasing("final none", "no final/last sale | skip final/last sale | sell nothing at end"),
)


_FOLLOWS = (
    f"over/back | collect/pocket/earn/score/gain/bank/grab/get/rake [<number>] {COINS}/vp/point/points/bonus/reward | "
    "help <player> [out] | [happy] pay [<player>] [<number>] [coin/coins] [land] fee | land fee and all"
)
"""What comes of an action anyway."""

PHRASEBOOK = Phrasebook[View](
    phrasings=PHRASINGS, phrases=PHRASES, things=things, also=_FOLLOWS, vague="plant some/few [trees] | in a rush/hurry"
)
