"""Signs that words which read as a legal order may not be meant as they read. Each leads to a question."""

from collections.abc import Sequence

from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.judging import is_about_another
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import is_marker, longest_at, occurs, opens_with
from pbem.engine.reader.words import Word

_SIGNS_OF_RANKING = (
    "if | else | otherwise | failing | order | first | second | then | prefer/preference/preferably/ideally | rank | "
    "backup/backups/fallback/fallbacks | settle | or more/less/better/under/lower"
)
"""Without one of these, “D09 or D20” may be a choice that is yet to be made."""
_POSTPONING = (
    "can not decide/choose/pick | can not make up | undecided | on the fence | in two minds | i am torn | "
    "let me think/see/check/sleep/ponder | need/have to think | still thinking/deciding | "
    "mull/mulling/ponder/pondering/dithering | get back to you | will let you know | will confirm | "
    "will decide later/tomorrow/tonight/soon | so many choices/options | leave it for now | hold off/fire | "
    "food for thought | there is a thought | just an/a idea/thought | i dare you | as if | yeah right | "
    "in your dreams | my foot"
)
_INDECISION = (
    f"{_POSTPONING} | no idea/clue | dunno | do not know | toss up | flip/toss a coin | who knows | on reflection | "
    "tough/hard/tricky/difficult one/call/choice/decision | not sure/certain/convinced | not really | torn"
)
_UNFINISHED = (
    "and/then another [one] [too/please] | and/then do that/it/so [too/now] | and/then [the] same again | "
    "so [i] [will] [please] do that/it/so | so that/those/it too | so that/those/it as well | "
    "and/plus/but/or [the/a/my] | and so on/forth | etc"
)
"""At the end of a sentence, these ask for something more, and do not say what."""
_SIGNS_OF_WILL = "please | for me | it is | i will/want/choose/go | would like | let us/me | then"
_EXCLAMATIONS = "wow/ugh/ouch/ooh/argh/damn/typical/sigh/great/eh/huh | oh no/dear"
_AFTER_MUSING = "hmm/hm/hmmm/um/er | both/either/neither/all is/are/look/seem/give/score | they are/look/seem/both"
_NO_MOVE = (
    "back/home/there/free in/at/by <number> | i am <number> | <number> today | over/under/only <number> | "
    "in my defence/defense | i work/am today/tonight"
)
"""They read as an order that has no verb, but are everyday talk."""
_RESERVATIONS = (
    "[but] only if/when/once | [but] not if/when/unless/yet/really/now | [but] unless | [but] provided/providing | "
    "[but] as/so long as | [but] assuming | but if | or | except | on condition"
)
_WITHDRAWALS = "do not | not to | cancel | skip | forget | leave it | instead | otherwise | call it off | never mind"
_BARE_DENIALS = "no/nope/nah [wait/sorry/actually] | [no] wait | not really | hang/hold on | maybe/perhaps [not]"
_ASKING_FOR_ADVICE = (
    "thoughts | what do you think/reckon | would/will/does that/this/it work/fit | would that/this be | "
    "is/was that/this [a] [even] ok/allowed/legal/wise/possible/good/bad/sensible/silly | good/bad idea/move | "
    "can/could/should/may i do that/this/it | or should/shall | should/shall i ?"
)
_PRAISE = "preferably/ideally/favourite/favorite/top/better/rather | i prefer | first choice/pick | would prefer"
_TRUE_WISH = "really want/like/love/fancy/need/after | but [i] love/want/fancy/need/adore"
_OVERRULING = "but [i/we] [really] want/need/prefer/must | but i/we can not | but i/we have to"
_AMENDING = "it/that should/must | it/that needs/has/ought to | it is to | i/we want/need it | make sure | needs"
_SECOND_CHOICE = "as a/my backup/fallback/reserve | second choice | plan b"
_DISPRAISE = "backup/fallback/reserve/worst/second/third | back up | fall back | last choice/pick/resort | after/behind"
_PLANS = f"{talk_signs.OTHER_TIMES} | next turn/round/year/go/lap | saving [up] for/towards | see you | i have"
_WAIVERS = (
    "do/will not need/care/mind/bother/ask | no need | will not go/pay/bid over/above/beyond/past/more | "
    "not over/above <number>"
)
"""They are worded as denials, but give up an action or set a limit."""
_AMOUNT = "a/an/another/some"
_HOW_IT_LIES = (
    "upside/inverted/reversed/backwards/sideways/flipped | face up/down | other way/side | turning over | flipping"
)
_PASSIVE = ("be", "is", "are", "get", "gets", "getting")


def leaves_something_open(lexicon: Lexicon, words: Sequence[Word], order: Sequence[Word]) -> bool:
    """A choice between “this or that”, an amount, or what is meant by “and another”."""
    is_torn = occurs("or", order) and not occurs(_SIGNS_OF_RANKING, words)
    ends_of_vague = [longest_at(lexicon.book.vague, order, at) for at in range(len(order))]
    is_vague = any(end and not longest_at("x | <number>", order, end) for end in ends_of_vague)
    is_unfinished = (words[-1].text == "not" and not occurs("if/why not", words)) or any(
        longest_at(_UNFINISHED, words, at) == len(words) for at in range(len(words))
    )
    is_unfinished |= occurs("will do that/so/this ,/and/then", words)
    return is_torn or is_vague or is_unfinished or occurs(_INDECISION, words)


def is_wished_in_vain(lexicon: Lexicon, words: Sequence[Word], order: Sequence[Word]) -> bool:
    """“I'd love the yellow 9, but I need blue”."""
    but = next((at for at in range(len(words)) if longest_at(_OVERRULING, words, at)), 0)
    wish = words[:but]
    is_ordered = any(word is one for word in wish for one in order if _may_be_an_item(lexicon, one))
    return is_ordered and occurs("would/want", wish)


def only_mentions(lexicon: Lexicon, words: Sequence[Word], order: Sequence[Word]) -> bool:
    """“Oh no, an auction” and “24, wow” name something, and nothing says that it is wanted."""
    is_commanded = any(
        lexicon.is_verb(word) and not (at and order[at - 1].text in english.DETERMINERS)
        for at, word in enumerate(order)
    )
    if opens_with(_NO_MOVE, words) and sum(word.has_meaning for word in order) < 4:
        return True
    if is_commanded or occurs(_SIGNS_OF_WILL, words):
        return False
    first_said = next((at for at, word in enumerate(words) if word.has_meaning), 0)
    return occurs(_EXCLAMATIONS, words) or occurs(_AFTER_MUSING, words[first_said:])


def qualifies_what_went_before(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    """For talk that follows an order: “But only if Ada has moved”, “Hmm, no”, “Would that work?”."""
    said = [word for word in words if word.has_meaning]
    if opens_with(_RESERVATIONS, words) or occurs(_POSTPONING, words):
        return True
    if opens_with(_AMENDING, words) and any(map(lexicon.is_name, words)):  # “it should be a park”
        return True
    if opens_with(f"{_AMENDING} | i/we want", words) and occurs(_HOW_IT_LIES, words):
        return True
    if occurs(_SECOND_CHOICE, words) and any(_may_be_an_item(lexicon, word) for word in words):
        return True
    if longest_at("so no/yes", words, max(0, len(words) - 2)) and any(map(lexicon.is_telling, words)):
        return True
    if said and longest_at(_BARE_DENIALS, said) == len(said):
        return True
    if opens_with("if", words):
        is_about_the_order = occurs("it/that", words) or any(map(lexicon.is_telling, words))
        return is_about_the_order and (occurs(_WITHDRAWALS, words) or any(map(lexicon.is_id, words)))
    return any(word.text == "?" for word in words) and occurs(_ASKING_FOR_ADVICE, words)


def asks_for_more(words: Sequence[Word]) -> bool:
    """For talk that follows an order, and may ask for a thing that we have no word for: “One more rampart too”."""
    is_joined_on = longest_at(f"and/also/plus/then {_AMOUNT} | and/also/plus/then <number>", words) > 0
    is_added = longest_at(f"{_AMOUNT} | <number>", words) > 0 and words[-1].text in ("too", "well", "also", "either")
    is_a_remark = any(word.text in talk_signs.FEELINGS | talk_signs.STATEMENTS | talk_signs.OTHERS for word in words)
    return (is_joined_on or is_added) and not is_a_remark


def may_rank_otherwise(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    """Whether a list may not run from best to worst, as “D04, or ideally D14” and “D04 after D14” do not."""
    items = [at for at, word in enumerate(words) if _may_be_an_item(lexicon, word)]
    if not items:
        return False
    pauses = [at for at, word in enumerate(words) if word.is_separator or word.text == "or"]
    start = max((at for at in pauses if at < items[0]), default=0)
    end = min((at for at in pauses if at > items[0]), default=len(words))
    about_the_first = words[start : min([end, *items[1:2]])]
    is_put_last = words[end - 1].text == "last" and len(about_the_first) == end - start
    is_overruled = any(word.text == "but" and at + 1 in items for at, word in enumerate(words))
    is_overruled &= not occurs("is fine/ok | will do", words)
    is_put_after = any(longest_at("after/behind", words, at + 1) and at + 2 in items for at in items)
    is_dispraised = occurs(_DISPRAISE, about_the_first) and not occurs("first | best to worst", about_the_first)
    is_first_doubted = is_put_last or is_dispraised
    later = [word for at, word in enumerate(words) if at >= end and words[at - 1].text not in english.ORDINALS[1:]]
    return is_first_doubted or is_overruled or is_put_after or occurs(f"{_PRAISE} | {_TRUE_WISH}", later)


def _may_be_an_item(lexicon: Lexicon, word: Word) -> bool:
    is_a_noun = lexicon.is_telling(word) and not (lexicon.is_verb(word) or is_marker(word.text))
    return is_a_noun or lexicon.is_name(word) or word.number is not None


def may_go_on_ordering(lexicon: Lexicon, talk: Sequence[Word]) -> bool:
    """For talk in the sentence of an order: “, dumped left of T18”, “, flip paid with Y8”, “and do not ask me”."""
    has_subject = any(word.text in talk_signs.SUBJECTS or word.text in lexicon.other_names for word in talk[:3])
    is_about_a_piece = any(map(lexicon.is_id, talk)) and not (has_subject or opens_with(talk_signs.CONTRASTS, talk))
    is_joined_on = (talk[0].text in ("and", "then") and not has_subject) or longest_at("and it is", talk) > 0
    is_joined_on &= any(map(lexicon.is_particular, talk))
    is_joined_on &= talk_signs.OTHERS.isdisjoint(word.text for word in talk)
    is_a_detail = lexicon.is_telling(talk[0]) and occurs("paid/bought/built/placed with/by/from/using", talk[1:3])
    return is_about_a_piece or is_joined_on or is_a_detail or occurs(f"{_WAIVERS} | {_HOW_IT_LIES}", talk)


def may_begin_an_order(lexicon: Lexicon, talk: Sequence[Word]) -> bool:
    """For talk that an order goes on from: “The mill is my top card”, “I force Lena to swap”."""
    is_own_act = talk[0].text == "i" and any(map(lexicon.is_verb, talk))
    is_denied_or_past = any(word.text in talk_signs.PAST | talk_signs.NO_ORDER_MARKERS for word in talk)
    return may_hide_order(lexicon, talk) or (is_own_act and not is_denied_or_past)


def may_hide_order(lexicon: Lexicon, talk: Sequence[Word]) -> bool:
    """Whether talk names something of the game, and is not plainly a denial, a musing, or about another time."""
    strange = sum(not (word.is_known or is_marker(word.text)) for word in talk)
    names_a_thing = any(lexicon.is_name(word) or lexicon.is_particular(word) for word in talk)
    is_an_amount = any(word.number is not None for word in talk) and not (strange or occurs("you", talk))
    has_verb = any(map(lexicon.is_verb, talk))
    if not (names_a_thing or is_an_amount) or strange > (3 if has_verb else 1):
        return False
    for at, word in enumerate(talk):
        is_past = word.text in talk_signs.PAST or (is_marker(word.text) and word.text not in talk_signs.MARKERS)
        is_passive = at > 0 and talk[at - 1].text in _PASSIVE and word.text != "gone"
        if (is_past and not is_passive) or (word.text in talk_signs.NO_ORDER_MARKERS and not word.is_known):
            return False
    is_of_another = is_about_another(lexicon, talk) and not occurs("gets/is/'s", talk[1:2])
    return not (is_of_another or occurs(_PLANS, talk))
