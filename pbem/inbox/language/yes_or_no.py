"""Reading the answer to a question of ours. Where there is doubt, there is none, and we ask again."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from pbem.engine.contract.vocabulary import plain

Answers = Mapping[str, Collection[str]]

_VAGUE_YES = ("yes", "yeah", "yep", "ok", "okay", "sure", "go ahead")
_YES = (*_VAGUE_YES, "accept", "accepted", "confirm", "confirmed", "yes accept", "yes confirm")
_NO = ("no", "nope", "decline", "declined")
_STOP = ("stop", "unsubscribe")

TO_A_CONFIRMATION: Answers = {
    "yes": _YES,
    "always": ("confirm always", "yes always", "always"),
    "no": (*_NO, "cancel"),
    "stop": _STOP,
}
TO_AN_INVITATION: Answers = {"accept": (*_YES, "join", "count me in"), "decline": _NO, "stop": _STOP}
_WISHES = ("d love", "would love", "d like", "would like", "want", "happy", "m happy", "am happy", "glad")
_JOINING = (
    *("join the club", "sign me up", "sign up", "signup", "m in", "am in", "d love to", "would love to"),
    *(f"accept {whose} invitation" for whose in ("the", "your")),
    *(f"{wish} to join{what}" for wish in _WISHES for what in ("", " the club", " in")),
)
TO_THE_CLUB: Answers = {**TO_AN_INVITATION, "accept": (*TO_AN_INVITATION["accept"], *_JOINING)}
TO_A_LEAGUE: Answers = {**TO_AN_INVITATION, "decline": (*_NO, "withdraw")}

_VAGUE = frozenset({*_VAGUE_YES, "no", "nope", "always", "join"})  # they also begin sentences that mean the opposite
_REFUSING = ("no", "decline", "stop")
_POLITE = frozenset({"i", "please", "thanks", "thank", "you", "sorry"})
_COURTESIES = _POLITE | frozenset(
    "hi hello hey dear good morning afternoon evening all there everyone many very much a lot great "  # noqa: SIM905
    "cheers regards best kind warm wishes the yours sincerely bye see soon".split()
)
_DOUBT = re.compile(r"\b(?:no|not|never|cannot|cant|dont|wont|but|if|unless|maybe|perhaps|wait|later|wrong)\b|n['’]t\b")
_IN_TITLES = ("of", "and", "at", "for", "de", "van", "von")
_SENTENCE_END = re.compile(r"[!?]|[a-z]{3}\.(?!\S)")
_SPOKEN_WORD = re.compile(r"[^\W\d_][^\d@./:]*")  # no number, address or label
_WORD = re.compile(r"\w+")


def chosen_answer(lines: Sequence[str], answers: Answers, signer: str = "") -> str | None:
    """Which answer a reply gives. None if it gives none or several, or a vague one beside other things."""
    known = _COURTESIES.union(_WORD.findall(plain(signer)))
    said: set[str] = set()
    is_firm = says_more = False
    for line in lines:
        is_signed, is_doubtful = is_signature(line), bool(_DOUBT.search(plain(line)))
        for clause, opens_sentence in _clauses(line):
            phrase = " ".join(word for word in _WORD.findall(plain(clause)) if word not in _POLITE)
            answer = next((answer for answer, phrases in answers.items() if phrase in phrases), None)
            if answer and not clause.endswith("?"):
                said.add(answer)
                is_firm |= phrase not in _VAGUE and (answer in _REFUSING or not is_doubtful)
            elif answer or not (is_signed or _is_courtesy(clause, known, opens_sentence=opens_sentence)):
                says_more = True
    return said.pop() if len(said) == 1 and (is_firm or not says_more) else None


def is_signature(line: str) -> bool:
    """A name, a title, an address or a number, as opposed to a sentence."""
    words = [word.rstrip(".") for word in line.replace(",", " ").split() if word not in _IN_TITLES]
    is_capitalised = all(word[0].isupper() for word in words if _SPOKEN_WORD.fullmatch(word)) and not line.isupper()
    return is_capitalised and not _SENTENCE_END.search(line) and not _DOUBT.search(plain(line))


def _clauses(line: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it opens a sentence."""
    for sentence in re.findall(r"[^.;!?]+\??", line):
        for index, clause in enumerate(sentence.split(",")):
            yield clause, index == 0


def _is_courtesy(clause: str, known: Collection[str], *, opens_sentence: bool) -> bool:
    """Polite words and names. A sentence's first word has a capital anyway, so that shows no name."""
    return not _DOUBT.search(plain(clause)) and all(
        plain(word) in known or (word.istitle() and (index > 0 or not opens_sentence))
        for index, word in enumerate(_WORD.findall(clause))
    )
