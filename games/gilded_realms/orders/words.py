"""The plain words that people use for the orders of The Gilded Realms. See also `named_things.py`."""

from dataclasses import replace

from games.gilded_realms.orders.named_things import things
from games.gilded_realms.rules.components import ICON_OF
from games.gilded_realms.rules.view import View
from pbem.engine import Phrase, Phrasebook, Phrasing

_RESOURCES = {
    "mat": "mat/mats/material/materials",
    "sup": "sup/sups/supply/supplies",
    "gold": "gold/coin/coins",
    "silver": "silver",
    "det": "det/determination",
    "gem": "gem/gems",
    "pop": "pop/population/people",
}
_STANCES = {
    "defend": "defend/defends/defending/defence/defense/defensive/def",
    "attack": "attack/attacks/attacking",
    "work": "work/works/working",
}
_FORTS = "fort/forts/fortification/fortifications/wall/walls"
_ICONS = "/".join(ICON_OF.values())
_KINDS = (*ICON_OF.values(), "unit")

_CHOOSE = "choose/pick/take/select/prefer/keep/get/grab/claim | go for/with | will have | give me"
_PRICE = "pay/spend/for/with/using/use [<number>] gold/silver | pay [for] | <number> gold"
_STANCE = "stance/posture/take/go/stay/choose/play/set/adopt/assume/keep/mode/make/stand | stance is"
_RUSH = "rush/hurry/speed/quicken/hustle/nudge/hasten/accelerate/push/expedite/faster/sooner | fast track"
_RUSHING = (
    "up/along/forward/queue/queued/through/ahead/back/get/move/bring | "
    f"pay/spend/use/with/for/using [<count>] {_RESOURCES['mat']}/"
    f"{_RESOURCES['sup']}"
)
_UPGRADE = (
    "upgrade/raise/improve/advance/develop/increase/boost/bump/promote/upgrades/grow/lift/elevate/enhance/"
    "strengthen/expand/uplift | level/levels [up] | max out | beef/ramp/crank up"
)
_UPGRADING = (
    f"province/up/track/take/bring/get/push/go/goes/use | a/1/next level | {_PRICE} | that/whatever is ready | "
    f"use/spend/with [<number>] {_ICONS} [icons] | ready | the one | all <number> | for the missing [icon/{_ICONS}]"
)
_CARAVAN = "send/load/dispatch/launch/off/out/up/carry/loaded/put/go/goes/trade/fill/pack/leaves/ship/laden/goods"
_BUILD = (
    "build/construct/make/recruit/train/erect/queue/play/add/start/hire/raise/muster/enlist/dig/open/found/lay/"
    "plant/sow/commission/establish/create/produce/draft/conscript/levy/assemble/mobilise/mobilize/install | "
    "put/set/knock/throw up | [2/both] builds | will have"
)
_LEARN = (
    "learn/research/study/discover/buy/get/take/acquire/unlock/develop/purchase/grab/master/knowledge | "
    "want to know | pick up | please | invest in | put gold into/towards | teach [people] | spend/pay [<number>] gold"
)
_FOR_A_PRODUCT = "to get/make/buy/build gem/market | to turn/convert [<count>] <resource> into gem"
_GIVE = "offer/give/trade/swap/exchange/propose/sell/send/pay/deal"
_WILLING = "if he/she/they/you [will/would] swap/trade/give/sell/like/likes/want/wants/agree/agrees [it]"
_LOSING_THE_REST = (
    "discard/drop/ditch/throw/bin/dump/lose/toss/scrap [away] others/rest | let others/rest go | "
    "discard/drop/ditch/throw/bin/dump/lose/toss/scrap [away] other 2"
)
_IF = "if/when [there] [is/are] [i] [am/get] [we]"
_INVASION = (
    f"{_IF} invasion/invaded [comes/happens/hits] | in case/event of invasion | against/in/during/for [any] invasion | "
    "if/when/should sarakar come/invade/attack | [any] damage/damages | if there is [any] damage | "
    "if/when i take/suffer [any] damage"
)
_DET = _RESOURCES["det"]


def _each(kind: str, patterns: dict[str, str], *keys: str) -> list[Phrase]:
    return [Phrase(kind, patterns[key], key) for key in keys or patterns]


PHRASES = (
    *_each("resource", _RESOURCES),
    *_each("good", _RESOURCES, "mat", "sup"),
    *_each("payment", _RESOURCES, "gold", "mat", "sup", "pop", "gem"),
    *_each("boon", _RESOURCES, "gold", "mat", "sup", "gem"),
    *_each("stance", _STANCES),
    Phrase("payment", "card/cards", "card"),
    Phrase("boon", "[option] b | second option", "b"),
    Phrase("boon", "option a | first option | boon a", "a"),
    Phrase("boon", "ready/pop/population", "ready"),
    Phrase("boon", "draw/card/cards", "draw"),
    Phrase("reward", "[<number>] gold", "gold"),
    Phrase("reward", "goods | [2] mat/material/materials and [2] sup/supplies", "goods"),
    Phrase("reward", f"[ready] [2] {_RESOURCES['pop']}", "pop"),
    Phrase("shield", "units/army/troops/soldiers", "units"),
    Phrase("shield", _FORTS, "forts"),
    Phrase("shield", "none/nothing", "none"),
    Phrase("lot", "<count> [more/extra] <good>", "{count} {good}"),
    Phrase("lot", "<good> x <number>", "{number} {good}"),
    Phrase("load", "<lot>", "{lot}"),
    Phrase("load", "all/full/only [4] [load] <good>", "4 {good}"),
    Phrase("load", "2 [of] each [good/kind/sort] | half and half | 2 and 2", "2 mat 2 sup"),
    Phrase("twice", "twice | 2 levels/times"),
    Phrase("forts", f"<count> [more/extra/new] [{_FORTS}/time/times/{_RESOURCES['mat']}]", "{count}"),
    Phrase("forts", "twice", "2"),
    Phrase("forts", "once", "1"),
    Phrase("ware", "<count> <resource>", "{count} {resource}"),
    Phrase("own_ware", "<ware>", "{ware}"),
    Phrase("their_ware", "<ware>", "{ware}"),
    Phrase("their_ware", "nothing/free", "nothing"),
    *(Phrase("their_ware", f"any {kind} [card] | a/an {kind} card", f"any {kind}") for kind in _KINDS),
    Phrase("their_ware", "any card", "any card"),
    Phrase("their_ware", "any <sides>", "any {sides}"),
    Phrase("deal", "<player> 's <their_ware>+ for <own_ware>+", "{player} {own_ware} for {their_ware}"),
    Phrase("handed", "<own_ware>+", "with {own_ware}"),
    Phrase(
        "terms",
        "<own_ware>+ [to] [<player>] [in] [exchange/return] for/against [your] [<player>] <their_ware>+",
        "{own_ware} for {their_ware}",
    ),
    Phrase(
        "terms", "[<player>] <their_ware>+ [in] [exchange/return] for my <own_ware>+", "{own_ware} for {their_ware}"
    ),
    Phrase("terms", "[<player>] <their_ware>+ for <count> of my <resource>", "{count} {resource} for {their_ware}"),
    Phrase(
        "terms", "[he/she/they/you] get/gets <own_ware>+ [,] and i get <their_ware>+", "{own_ware} for {their_ware}"
    ),
    Phrase(
        "terms",
        "<own_ware>+ at <their_ware>+ | my <own_ware>+ , his/her/their <their_ware>+",
        "{own_ware} for {their_ware}",
    ),
    Phrase("terms", "<count> of my <resource> for <their_ware>+", "{count} {resource} for {their_ware}"),
    Phrase("request", "<their_ware>+ [in] [exchange/return] for <own_ware>+", "{own_ware} for {their_ware}"),
    Phrase("gift", "<own_ware>+", "{own_ware} for nothing"),
    Phrase(
        "deal",
        "<own_ware>+ to/with <player> [in] [exchange/return] for <their_ware>+",
        "{player} {own_ware} for {their_ware}",
    ),
    Phrase(
        "deal",
        "<own_ware>+ [in] [exchange/return] for <player> 's <their_ware>+",
        "{player} {own_ware} for {their_ware}",
    ),
    Phrase("and_used", "use/activate/trigger it [once] | turn/convert [<count>] <resource> into gem with it"),
    Phrase("ahead", "next round/year", "next"),
    Phrase(
        "card_and_side",
        "<a:card_id> and <b:card_id> [both] [as/into] <sides> | <sides> from/on/with/using <a:card_id> and <b:card_id>",
        "{a} {sides}; build {b} {sides}",
    ),
    Phrase("card_as_side", "<card_id> for/as <sides>", "{card_id} {sides}"),
    Phrase("steps", "<number> [step/steps/slot/slots/space/spaces/times]", "{number}"),
    Phrase("steps", "twice", "2"),
    Phrase("steps", "x <number>", "{number}"),
    Phrase("steps", "once | a step", "1"),
    Phrase(
        "to_the_end", "until/till/so [it] [is] finished/done/complete/ready/built | to completion/finish | all the way"
    ),
    Phrase("to_the_end", "until/till/so it arrives/finishes | fully/completely/home | out of queue"),
    Phrase("one_each", "1/a step each"),
    # Read as two rushes, “the foundry forward and the court” would be paid for twice.
    Phrase("rushed", "<piece> [forward/along/ahead/up/through/back] [queue] [<steps>]", "{piece} {steps}"),
    Phrase("spent", "with/using/use/spend/pay/discard <piece>+", "with {piece}"),
    Phrase("converted", "using/use/via/with [help] <source>+", "using {source}"),
    Phrase("units", "with/using/send <unit>+", "with {unit}"),
    Phrase("rebuilt", "[and] build [it] [as] <sides>", "build {sides}"),
    Phrase("det", f"[spend/use/add/pay/throw] [up] <count> [point/points] {_DET} | {_DET} <count>", "det {count}"),
    Phrase("det", f"<count> {_DET} behind it/them | <count> {_DET} if needed/necessary", "det {count}"),
    Phrase(
        "unless", "unless [he/she/they] [<player>] [is/are/takes/chooses/picks] <stance> [stance]", "unless {stance}"
    ),
    Phrase(
        "loot",
        "take/steal/grab/nab/nick/swipe/for/after/target/pinch/seize/rob/get/lift/capture/pocket [<player>] <plunder>+",
        "take {plunder}",
    ),
    Phrase("loot", "[want] cargo/caravan [cargo/goods] | it is cargo/caravan [that] i want", "take cargo"),
    Phrase("plunder", "cargo/caravan [cargo/goods]", "cargo"),
    *(Phrase("plunder", f"{icon} [card/icon]", icon) for icon in ICON_OF.values()),
    Phrase("guard", f"<count> [{_DET}]", "{count}"),
    Phrase("guard", f"no {_DET}", "0"),
    Phrase(
        "always",
        "always | from now on | every/each round/year/turn | standing [order] | by default | for rest of game | "
        "default | until further notice | in future | unless/until i say otherwise/different/differently/so",
    ),
    Phrase(
        "case", "trade/deal/offer [goes] [through] | traded | [he/she/they] [<player>] accepts/accept/agrees", "traded"
    ),
    *(
        Phrase("lasting", words, verb)
        for verb, words in {**_STANCES, "raid": "raid/raids", "feed": "feed", "fortify": "fortify"}.items()
    ),
)

_PASS = (
    "pass/skip | end as i/you stand | do nothing | nothing [left] to do | no [more] orders/actions/upgrades | "
    "sit this [one] out | "
    "nothing [more/else] from/for me"
)
_LASTING = (
    Phrasing(
        "defend",
        f"{_STANCES['defend']} | stay [at] home | dig in | turtle/hunker [up/down] | "
        "man/hold/guard/protect walls/line/fort/borders/border/gates/realm | "
        "brace invasion/impact | shields up | on guard | batten down hatches",
        f"{_STANCE} | realm/army/borders/troops/soldiers/units/everyone | "
        f" {_STANCES['defend']} | hunker down | dig in | behind shields | sit tight | "
        "with everything [i/we] [have] [got]",
    ),
    Phrasing(
        "attack", "attack/attacking/aggressive/offensive stance | stance [is] attack | on attack/offensive", _STANCE
    ),
    Phrasing("attack", "will attack"),
    Phrasing(
        "work {workplace?}",
        "work/labour/labor/toil | have people/workers/peasants/everyone work | "
        "workers/people/peasants/everyone on/to/in/into",
        f"{_STANCE} | put/send/people/workers/pop/population/province/peasants/subjects/everyone/bonus/get/set",
    ),
    Phrasing(
        "raid {rival} {units?} {det?} {unless?} {loot?} {rebuilt?}",
        "raid/attack/plunder/invade/hit/strike/pillage/rob/loot/target/sack/assault/fight/ransack/ambush/clobber/"
        "wallop [you] | march/ride on/against | "
        "go after | hold up | war on/with/against | army/troops/units/soldiers against/at/after | steal from",
        also="with everything | all army/troops/units | take/grab/steal a card | "
        "army/troops/send/launch/against/realm/go/try/units/campaign/lands/hinterland/mount/declare/soldiers | "
        "raid | if i win | attack stance",
    ),
    Phrasing("defer", "defer [campaigns/raid/raids] | campaign/raid/go last"),
    Phrasing(
        "guard {guard}",
        f"guard | {_IF} raided/attacked | if anyone/someone/somebody/anybody raids/attacks/hits | "
        "against [any/each] raid/raids",
        "spend/use/defend/up/most/max/guard",
    ),
    Phrasing(
        "shield {shield+}",
        f"shield/shields | {_INVASION}",
        f"use/spend/defend/only/shield/shields | {_INVASION}",
        is_ranking=True,
    ),
    Phrasing(
        "pay {payment+}", "pay/lose | damage/damages [comes] out", f"use/take/cover/any | {_INVASION}", is_ranking=True
    ),
    Phrasing(
        "boon {boon+}",
        f"boon/boons | if it is boon | {_IF} boon [comes/turns/appears/arrives] [up]",
        f"{_CHOOSE} | event/year",
        is_ranking=True,
    ),
    Phrasing(
        "route {route+}",
        "[trade] route/routes",
        f"{_CHOOSE} | when/if [it/caravan] is/comes/gets back/home | when/if [it/caravan] returns | on return | "
        "caravan [should] | open/establish/make/new/one | when/once caravan gets/comes in | when/once caravan arrives",
        is_ranking=True,
    ),
    Phrasing(
        "advisor {advisor+}",
        "advisor/adviser/appoint/hire/joins/employ/engage | bring in | take on | joins my court/council",
        f"{_CHOOSE} | make/new/be/recruit/name/promote",
        False,
        is_ranking=True,
    ),
    Phrasing(
        "reward {reward}",
        "reward | claim/collect/cash quest | for/from quest | met/completed quest",
        f"{_CHOOSE} | quest/met/reward",
    ),
    Phrasing("feed {hungry!}", "feed", f"{_RESOURCES['pop']} | exhausted/hungry/workers/tired"),
    Phrasing("feed {count?}", "feed", f"{_RESOURCES['pop']} | exhausted/hungry/worker/workers/tired"),
    Phrasing(
        "feed {count!}",
        "feed/ready",
        f"{_RESOURCES['pop']} | exhausted/hungry/worker/workers/tired | "
        f"pay/spend/use/with/for <number> {_RESOURCES['sup']}",
    ),
    Phrasing(
        "fortify {forts?}",
        f"fortify | {_FORTS}",
        "throw/knock up | build/add/make/raise/buy/put/up/turn/spend/erect/get/use/construct | top up | "
        "strengthen/reinforce/bolster/second/next | shore up | "
        f"out of it/that/them | {_FORTS}",
    ),
    Phrasing(
        "use {source}", "use/activate/trigger/once", f"action/ability/power/tile/once | {_PRICE} | {_FOR_A_PRODUCT}"
    ),
    Phrasing(
        "use {product!}",
        "buy/get/make/build/queue/add/use/activate/cut | <number> gold for",
        f"have the | buy/get/make/build/queue/use/ability/advisor/adviser/power/action | {_PRICE}",
    ),
)

PHRASINGS = (
    Phrasing(
        "faction {faction+}",
        f"faction/factions/play/be/rule/lead | make me | {_CHOOSE}",
        "realm/side/people/folk/lot",
        False,
        is_ranking=True,
    ),
    Phrasing(
        "quest {quest}",
        f"quest/mission | hold/hang on/onto | {_CHOOSE}",
        f"{_CHOOSE} | list | {_LOSING_THE_REST}",
        False,
    ),
    Phrasing(
        "draft {drafted+}",
        f"draft/cards/picks | would draft | {_CHOOSE}",
        "card | is my top/first card/pick/choice",
        needs_verb=False,
        is_ranking=True,
    ),
    Phrasing(
        "build {card_and_side}",
        _BUILD,
        "go/goes up | side/face/up/get/card/cards/use/queue/put/extra/build/builds/second/third/free/go/"
        "goes/unit/units/"
        "turn/become/becomes/place | pay for | [all] <number> : | both slot <number>",
        False,
    ),
    Phrasing("build {card_as_side!}", "use", "side"),
    Phrasing("wild", "wild [card] | wildcard", "buy/get/take/spend/use/pay/1/gem/purchase/trade/cash"),
    Phrasing(
        "wild; build wild {wild_side!}", "wild [card] | wildcard | gem", "buy/get/spend/use/pay/1/gem/card/cash/trade"
    ),
    Phrasing("progress", "progress | advance/move queue [on] | finish building", "queue"),
    Phrasing(
        "upgrade {province} {spent?} {converted?}",
        _UPGRADE,
        _UPGRADING,
    ),
    Phrasing(
        "upgrade {province!} {converted?}", "up", "take/bring/push/move/go/goes/get/put/step | a/1/next level/notch"
    ),
    Phrasing("upgrade {province!}", "up 1 [level/notch/step] | to next level", "take/bring/push/move/go/goes"),
    Phrasing("upgrade {province!}", f"spend/use/cash [in] [<number>] {_ICONS} [icons] on/for"),
    Phrasing("upgrade {all_ready!}", f"{_UPGRADE} | ready", "province/provinces/ones | both"),
    Phrasing("upgrade {raised!} {converted?}", "upgrade", _UPGRADING, needs_verb=False),
    Phrasing("upgrade {province!} {converted!}", "upgrade", _UPGRADING, needs_verb=False),
    Phrasing("upgrade {province!}; upgrade {province} {twice}", _UPGRADE, _UPGRADING),
    Phrasing("buy {lot}", "buy/purchase/get | stock/top up | [spend/pay] <number> gold on/for", f"{_PRICE} | market"),
    Phrasing("buy {lot!}", "from/at market", _PRICE),
    Phrasing("buy {good}", "buy/purchase"),
    Phrasing("rush {rushed+}", _RUSH, _RUSHING),
    Phrasing("rush {piece+} {one_each}", _RUSH, _RUSHING),
    Phrasing("rush {unfinished} {to_the_end}", _RUSH, _RUSHING),
    Phrasing("rush {piece} {steps?}", _RUSH, _RUSHING),
    Phrasing(
        "learn {tile}",
        _LEARN,
        f"knowledge/tile/tech/technology | {_PRICE}",
    ),
    Phrasing("learn {tile!}", "learn", f"knowledge/tile | {_PRICE}", needs_verb=False),
    Phrasing("learn {tile!}; use {tile} {and_used}", _LEARN, f"knowledge/tile | {_PRICE} | {_FOR_A_PRODUCT}"),
    Phrasing(
        "caravan {load+}",
        "caravan | ship/export",
        f"{_CARAVAN} | send it off/out | everything [i] [have]",
    ),
    Phrasing("caravan {whole_load}", "caravan", _CARAVAN),
    Phrasing(
        "siege {threat} {units?} {det?}",
        "siege/besiege/attack/assault/storm | march/ride on/against",
        "lay/army/send/against/threat/troops/units/launch/march/go/after",
    ),
    Phrasing(
        "keep {card+}",
        "keep/save/retain/store/stash | hold/hang [on/onto] | [stay/remain] to/in/into hinterland",
        f"card/cards/hinterland/hand/put/go/goes/back/left | for later | {_LOSING_THE_REST}",
        is_ranking=True,
    ),
    Phrasing(
        "discard {card+}",
        "discard/dump/bin/ditch/drop/toss/scrap/trash/chuck/junk/lose/jettison/shed/abandon | "
        "throw [away/out] | get rid",
        "card/cards/away",
    ),
    Phrasing("boon {granted!}", _CHOOSE, "boon/option", needs_verb=False),
    Phrasing("route {opened!}", f"{_CHOOSE} | open", "[trade] route", needs_verb=False),
    Phrasing("pass", _PASS, f"{_PASS} | round/turn/nothing | finish/end/score it/game | as it stands"),
    Phrasing(
        "accept {offer} {handed?}",
        "accept/accepted | it is a deal | deal | yes to | fine/happy/ok with | "
        "you have [got] deal | done deal | take up | you are on | is fine/ok by/with me",
        "happy to | sounds good/fair/fine | [that] works for me | is | deal | your | fair enough | accept | "
        "it is a deal | give",
    ),
    Phrasing("accept {offer!} {handed?}", "take/ok/yes/agree/agreed | go for/with"),
    Phrasing("accept {offer}", "agree/agreed", is_guess=True),  # it may be said of anything
    Phrasing("decline {offer!}", "pass on | turn down/away | turn", "your/down"),
    Phrasing(
        "decline {offer}",
        "decline/declined/reject/rejected/refuse | turn [it] down | no deal/trade/thanks | no thank you | no to | "
        "not interested | not for me | do not want | "
        "thanks but no thanks | do not accept | is a no | turn your offer/trade/deal down",
        "down | no deal/thanks | your | decline | tell",
    ),
    Phrasing("counter {offer} {terms!}", "counter [offer] | counteroffer/counter-offer", f"{_GIVE} | you/your"),
    Phrasing("offer {ahead?} {player} {terms}", _GIVE, f"{_GIVE} | you/your | {_WILLING}"),
    Phrasing("offer {ahead?} {player!} {terms}", "can/may have", f"{_GIVE} | send offer | {_WILLING}"),
    Phrasing("offer {ahead?} {deal}", _GIVE, _GIVE),
    Phrasing(
        "offer {ahead?} {player!} {request!}",
        "ask/request/buy | give/sell/send me",
        f"offer/trade/propose | see/ask if/whether | {_WILLING}",
    ),
    Phrasing("offer {ahead?} {player!} {gift!}", "gift/donate/present", "give/send/free | for nothing"),
    Phrasing(
        "withdraw {player}",
        "withdraw/retract/rescind | cancel offer/offers/trade | take back offer/offers",
        "offer/offers/trade",
    ),
    Phrasing("swap {card} for {regents}", "swap/trade/exchange", "regent"),
    Phrasing("always off {lasting?}", "cancel/clear/stop/drop/remove [all] standing/always", "order/orders"),
    *_LASTING,
    *(replace(phrasing, order=f"always {phrasing.order} {{always}}") for phrasing in _LASTING),
)


PHRASEBOOK = Phrasebook[View](
    phrasings=PHRASINGS,
    phrases=PHRASES,
    things=things,
    vague="buy/purchase/get [some] [more] materials/supplies/goods | buy/purchase/get some [more] material/supply | "
    "build/add/make [some] [more] forts/walls/fortifications | feed [my/the/some] people/workers/population",
    also="keep/hold rest/others | first/second/third/last/final action | with what is left | "
    "with leftover/remaining/spare gold | "
    "any faction [will] [do] | any faction is fine/ok | happy/fine with any faction | "
    "do not mind/care [about/which/what] faction/cards | you pick/choose [the] rest/cards/faction | "
    "no preference [on/for/about] faction/cards | over/back",
)
