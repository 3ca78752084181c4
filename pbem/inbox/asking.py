"""Asking an address to confirm something."""

import re
from collections.abc import Collection, Mapping, Sequence

from pbem.engine.words import plain
from pbem.inbox.models import Confirmation
from pbem.outbox.addresses import link
from pbem.outbox.memos import Excerpt, Link, Part, Reply

_MOST_LINES_SHOWN = 30
_POLITE = ("i", "please", "thanks", "thank", "you")


def ask_to_confirm(
    matter: Confirmation.Matter, address: str, question: str, lines: Sequence[str], details: Mapping[str, object]
) -> tuple[Confirmation, list[Part]]:
    """The stored question, and the parts of the mail that asks it."""
    shown = [line[:200] for line in lines[:_MOST_LINES_SHOWN]]
    if len(lines) > len(shown):
        shown.append(f"… and {len(lines) - len(shown)} more lines")
    confirmation = Confirmation.objects.create(
        matter=matter, address=address, question=question, lines=shown, details=details
    )
    excerpt = [Excerpt(shown)] if shown else []
    by_web = Link("Or confirm on the web", link("confirm", confirmation.token))
    return confirmation, [question, *excerpt, Reply("Yes, go ahead", "confirm"), by_web]


def chosen_answer(lines: Sequence[str], answers: Mapping[str, Collection[str]]) -> str | None:
    """Which answer a reply gives, by the words that stand for each. None if it gives none, or several."""
    clauses = (clause for line in lines for clause in re.split(r"[,.;!]", plain(line)))
    phrases = {" ".join(word for word in re.findall(r"\w+", clause) if word not in _POLITE) for clause in clauses}
    said = [answer for answer, meaning in answers.items() if not phrases.isdisjoint(meaning)]
    return said[0] if len(said) == 1 else None
