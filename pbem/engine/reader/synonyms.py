"""Verbs that any game's orders may be given with, and the plain verbs that they stand for.

A verb that we do not know is never passed over, since “avoid the blue 7” names the same things as “take the blue 7”.
"""

from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import longest_at
from pbem.engine.reader.words import Word

_PLAIN_VERBS = {
    "take/get": (
        "receive/liberate/appropriate/commandeer/requisition/acquire/obtain/procure/collect/gather/fetch/pocket/bag/"
        "nab/grab/snag/snatch/seize/swipe/pinch/nick/pluck/scoop/snaffle/yoink/bagsy/claim/secure/adopt/accept/"
        "request/harvest/net/filch/purloin/poach/cop/welcome/pickup | "
        "chuck/throw/toss/pass/hand/send/deal/sling/bung/slide/lob/bring/find/fetch me/us | "
        "pick/snap/scoop/hoover/mop/sweep/load/stock/top up [with/on] | lay claim to | call/have dibs on | "
        "avail myself of | help myself to | treat myself to | walk away/off with | run off with | hook me up with | "
        "surprise me with | ask for | put in for | sign up for | lock in | swoop on/for | pounce on | jump on/at"
    ),
    "choose/take": (
        "try/select/elect/nominate/favour/favor/pick/book/want | opt/plump/settle/vote/go for | "
        "roll/run/side/stick/go with | commit to | decide/settle on"
    ),
    "buy": (
        "purchase/splurge/order | splash/fork/shell/lash out [on/for] | stump/cough/pony up [for] | "
        "invest/indulge in | spring/shop for"
    ),
    "put/build": (
        "place/lay/set/add/stick/pop/position/plonk/plunk/plop/slap/bung/whack/attach/affix/append/hook/hitch/tag/tack/"
        "bolt/glue/pin/fix/fasten/graft/link/join/connect/slot/tuck/squeeze/wedge/nestle/insert/install/locate/"
        "situate/station/site/plant/sow/deploy/perch/settle/seat/mount/anchor/dock/moor/play [down/on]"
    ),
    "build/make": (
        "construct/erect/create/establish/found/assemble/fabricate/craft/forge/produce/commission/raise/develop/"
        "begin/start/commence/initiate/launch/inaugurate | knock/throw/put/set/whip/rustle/run/queue/line up | "
        "kick off | get going/started/cracking on/with | make a start on | start/begin work on | embark on"
    ),
    "finish": "complete/conclude/finalise/finalize | polish/round/top/finish off | wrap/finish up",
    "move": "shift/relocate/reposition/transfer/shunt/budge/nudge/drag/scoot/haul/transport/migrate",
    "swap": "exchange/switch/trade/barter/substitute/interchange/swop",
    "sell": "flog/offload/hawk/vend/peddle/liquidate | sell/auction off | part with",
    "keep": "retain/preserve | hang/hold/cling on/onto [to]",
    "learn": "study/research/master | read/swot/brush/bone/gen up on | look into",
}


def with_plain_verb(lexicon: Lexicon, clause: list[Word]) -> list[Word]:
    """If the clause begins with one of these verbs, and the game has no meaning of its own for it."""
    at = next((at for at, word in enumerate(clause) if word.has_meaning), len(clause))
    if at == len(clause) or lexicon.opens_with_idiom(clause[at:]):
        return clause
    end, plain = max(((longest_at(verbs, clause, at), plain) for plain, verbs in _PLAIN_VERBS.items()), key=_end)
    forms = tuple(verb for verb in plain.split("/") if verb in lexicon.verbs)
    is_the_games = end == at + 1 and (lexicon.is_verb(clause[at]) or lexicon.is_name(clause[at]))
    if not (at < end < len(clause) and forms) or is_the_games:
        return clause
    return [*clause[:at], Word(forms[0], forms), *clause[end:]]


def _end(match: tuple[int, str]) -> int:
    return match[0]
