"""Chat and descriptions that use the game's words. They are looked for last, in a mail that cannot be read otherwise.

Each is passed over only if it then turns out to be no order (see `Aside`).
"""

from collections.abc import Sequence

from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.judging import goes_on_to_order, looks_like_command, starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.ornaments import is_weighty
from pbem.engine.reader.patterns import is_marker, longest_at, occurs, opens_with
from pbem.engine.reader.words import Word

_ASKING = (
    f"{talk_signs.ADDITIONS} | want/wanting/fancy/prefer/choose/after/rather | i/we will/shall/would | let us/me | "
    "for me | time for/to | it is | will do | if/unless/when/whenever/until/provided/otherwise/or/should/must/always"
)
"""With one of these, a sentence may ask for something or set a condition."""
_TELLING_HOW_THINGS_STAND = (
    "i/we am/are/have/had/was/were/feel/keep/hate/love/miss/see/know | there is/are/was/were/goes | "
    "that/this/it is/was/has/cost/costs/hurt/hurts | what/such a/an | how | so much/many/few/little/close/near | "
    "only <number> | off to | not a single | "
    "too many/much/few/bad/late | still | hope/hoping/hopefully/shame/pity/glad/sorry/congrats/congratulations"
)
_STANDINGS = (
    "point/points/vp clear/ahead/behind/adrift/short/up/down | ahead/behind/leading/trailing/up/down by | "
    "<number> clear/ahead/behind/adrift | "
    "[in] the lead | last/first/second/third place | i am last/winning/losing/ahead/behind | level/tied with/on/at | "
    "catching up | round/rounds/turn/turns/day/days/lap/laps to go | last/final year/round/lap"
)
_ENJOYING = "enjoy/savour/savor/survive/manage/cope/regret/live/remember/try/see/celebrate/sulk/cry/recover"
_SOME_DAY = "one/some day | someday | one of these days | eventually | next game"
_OF_CHAT = (
    talk_signs.FEELINGS
    | talk_signs.PAST
    | talk_signs.OTHERS
    | talk_signs.OUTBURSTS
    | talk_signs.GRUMBLES
    | talk_signs.PRAISE
)
_OF_BANTER = (talk_signs.OUTBURSTS | talk_signs.GRUMBLES) - {"oh", "oops", "slow", "broke", "skint", "penniless"}
_BANTER = (
    "want my [<any>] [<any>] back | nothing to spend/buy/show | ring/rings/gold/money/coins/cash to burn/spare | "
    "[<any>] burning a hole | so close/near | <number> [point/points] behind/ahead/clear/adrift | neck and neck | "
    "<number> round/rounds/turn/turns/day/days/lap/laps/year/years to go | i am last/winning/losing/ahead/behind | "
    "too much/many"
)
_ASKING_IN_BANTER = (
    "please | also | as well | another | instead | i/we will/shall/would | let us/me | for me | time for/to | it is | "
    "if/unless/when/until/otherwise/or/should/must/then"
)
_A_THING_AGAIN = (
    "the [<any>] one/plot/site/spot/tile/card/lot/building/place/space/slot/street/day/resident/quest "
    "with/that/which/where/who/by/near/next/beside/from/worth/i/giving/showing/marked"
)
_KNOWING = (
    "i/we know/realise/realize/understand/gather/believe/appreciate | i am aware | knowing | never mind the | "
    "whatever/hang/blow the cost/price/expense | whatever it costs | cost what it may | "
    "it/that/this [only/just] cost/costs/is/was/fits/does/has | costing | worth every/it | cheap at the price | "
    "[a] bargain/steal/snip | at a cost/loss/price of"
)
_WORTH = (
    "[and] [that] [is] [worth/for/scoring/at/only/just] <number> [easy/more/extra/victory] point/points/vp/coin/coins "
    "[each/apiece] [for] [me] [well] [spent]"
)
_GOING_WITH = "to go with | to match/join/complement/accompany | first of many | [the] first of several | one of many"
_LEAVING = "[and] [i] [will] keep/keeping/leave/leaving/save/saving/hold/holding"
_LEFT_OVER = "back/over/spare | in hand | for later/emergencies | for a rainy day | up my sleeve"
_WANTING = ("can", "should", "must", "needs", "wants", "will", "ought", "may", "could", "would", "be")
_AROUND_PRAISE = ("be", "is", "rather", "quite", "pretty", "fairly", "always", "bit", "enough", "stuff", "move")
_UNSETTLING = f"{talk_signs.ADDITIONS} | not/no/never/if/unless/when/or/but/wrong/mistake/better/rather/other"


def is_chat(lexicon: Lexicon, clauses: Sequence[Sequence[Word]]) -> bool:
    """A whole sentence, such as “Two wood short of housing that executive, argh”."""
    words = [word for clause in clauses for word in clause]
    if lexicon.has_id_among(words):
        return False
    if opens_with(_SOME_DAY, words) and len(clauses) == 1:
        return True
    if any(occurs(_ASKING, clause) and not _is_about_nothing(lexicon, clause) for clause in clauses):
        return False
    has_sign = any(word.text in _OF_CHAT for word in words) or any(map(_tells_how_things_stand, clauses))
    has_sign = occurs(_STANDINGS, words) or (has_sign and not all(word.is_known for word in words))
    return has_sign and not any(_may_be_order(lexicon, clause) for clause in clauses)


def is_banter(lexicon: Lexicon, clauses: Sequence[Sequence[Word]]) -> bool:
    """A whole sentence that is plainly said for effect, whatever it names: “23 coins land fee, you crook”."""
    words = [word for clause in clauses for word in clause]
    if lexicon.has_id_among(words) or occurs(_ASKING_IN_BANTER, words):
        return False
    has_sign = any(word.text in _OF_BANTER and not word.is_known for word in words) or occurs(_BANTER, words)
    has_sign |= any(map(_calls_names, clauses))
    is_command = any(starts_like_order(lexicon, one) for one in clauses if not opens_with(_BANTER, one))
    return has_sign and not (is_command or any(goes_on_to_order(lexicon, one) for one in clauses))


def is_a_saying(clause: Sequence[Word]) -> bool:
    """It asks for nothing, though its known words would: “I want my herald back”."""
    return occurs(_BANTER, clause) and not occurs("and/but/so", clause[1:])


def _calls_names(clause: Sequence[Word]) -> bool:
    return longest_at("you [are] [such] [a/an] [<any>] <any>", clause) == len(clause) and not clause[-1].is_known


def _is_about_nothing(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """“I'll enjoy it while it lasts”."""
    return occurs(_ENJOYING, clause) and not any(lexicon.is_telling(word) or word.number is not None for word in clause)


def _tells_how_things_stand(clause: Sequence[Word]) -> bool:
    is_statement = any(word.text in talk_signs.STATEMENTS for word in clause[1:])
    return is_statement or opens_with(_TELLING_HOW_THINGS_STAND, clause) > 0


def _may_be_order(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    if longest_at("i know", clause) and not occurs("and/then", clause):
        return False
    if starts_like_order(lexicon, clause) or goes_on_to_order(lexicon, clause) or lexicon.opens_with_idiom(clause):
        return True
    if _tells_how_things_stand(clause) or opens_with(talk_signs.REMARK_OPENERS, clause):
        return False
    if looks_like_command(clause) and not is_marker(clause[0].text):
        return True
    is_about_game = any(lexicon.is_telling(word) or word.number is not None for word in clause)
    return is_about_game and not occurs(_STANDINGS, clause) and all(word.is_known for word in clause)


def only_describes(lexicon: Lexicon, before: Sequence[Word], clause: Sequence[Word]) -> bool:
    """After an order: “House on I1c, the plot with the free trees”, “…, land fee and all”, “…, I know it is dear”."""
    if _is_praise(clause) or longest_at(_WORTH, clause) == len(clause):
        return any(map(lexicon.is_verb, before))  # without a verb, the writer may only be weighing it up
    if any(map(lexicon.is_id, clause)) or (occurs(_UNSETTLING, clause) and not longest_at("to go with", clause)):
        return False
    if goes_on_to_order(lexicon, clause) and _may_be_order(lexicon, clause):
        return False
    if longest_at(_A_THING_AGAIN, clause):
        return any(map(lexicon.is_id, before))  # without an id, it may tell which one is meant
    if longest_at(_LEAVING, clause):
        is_counted = any(word.number is not None for word in before) and not occurs("all", before)
        is_of_the_rest = is_counted and not occurs("it/that/them", clause)
        return is_of_the_rest and any(longest_at(_LEFT_OVER, clause, at) == len(clause) for at in range(len(clause)))
    if longest_at("it/they/that/this/he/she", clause) and not all(word.is_known for word in clause):
        is_plain = not any(is_weighty(word) or word.text in _WANTING for word in clause)
        return is_plain and any(map(lexicon.is_name, clause))  # “it connects the bakery”
    is_thrown_in = len(clause) > 2 and longest_at("and all", clause, len(clause) - 2) > 0
    return is_thrown_in or longest_at(f"{_KNOWING} | {_GOING_WITH}", clause) > 0


def _is_praise(clause: Sequence[Word]) -> bool:
    """“Always useful”, “and I'll be rich”."""
    said = [word.text for word in clause if word.has_meaning and word.text not in _AROUND_PRAISE]
    return bool(said) and talk_signs.PRAISE.issuperset(said)


def only_explains(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """Before “so” and an order: “It fits nowhere, so …”."""
    has_subject = longest_at("it/that/this/there/they/nothing/nobody | i am/have", clause) > 0
    names_a_piece = any(map(lexicon.is_name, clause)) or occurs("go/goes/going | it is", clause)
    return has_subject and not (names_a_piece or all(word.is_known for word in clause))


def is_a_label(lexicon: Lexicon, label: Sequence[Word], order: Sequence[Word]) -> bool:
    """“A third resident: R10”."""
    is_plain = all(word.is_known and not (lexicon.is_id(word) or lexicon.is_verb(word)) for word in label)
    return is_plain and label[0].text in english.DETERMINERS and any(map(lexicon.is_id, order))
