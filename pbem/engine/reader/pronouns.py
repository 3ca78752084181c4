"""“It” and “her” where they stand for something that only talk has named: “Ada is rich, so I'll raid her”."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.reader.candidates import Candidate
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.mentions import Mentions
from pbem.engine.reader.patterns import occurs
from pbem.engine.reader.words import Word

_FOR_A_THING = "it/that/this/them/those"
_FOR_A_PLAYER = "him/her/he/she"


def meant(
    lexicon: Lexicon, candidates: Sequence[Candidate], order: Sequence[Word], talk: Sequence[Word], *, is_first: bool
) -> Sequence[Candidate]:
    """Those about what the talk names. After the mail's first order, “it” is what an order named (see `readings`)."""
    subjects = {one.subject for one in candidates}
    if not talk or "" in subjects or not (occurs(_FOR_A_PLAYER, order) or (is_first and occurs(_FOR_A_THING, order))):
        return candidates
    is_of_a_player = subjects <= {player.text for player in lexicon.things.get("player", ())}
    named = _named_in(lexicon, talk, ["player"] if is_of_a_player else list(lexicon.things))
    says_no_more = not any(lexicon.is_name(word) or word.number is not None for word in order)
    is_doubtful = len(named & subjects) > 1 or (says_no_more and len(named) > len(named & subjects))
    fitting = [one for one in candidates if one.subject in named] or candidates
    return [replace(one, is_guess=True) for one in fitting] if is_doubtful else fitting


def _named_in(lexicon: Lexicon, talk: Sequence[Word], kinds: Sequence[str]) -> set[str]:
    mentions = Mentions(lexicon, talk)
    starts = [at for at, word in enumerate(talk) if lexicon.is_name(word) or word.text in lexicon.other_names]
    return {one.text for at in starts for kind in kinds for one in mentions.longest(kind, at)}
