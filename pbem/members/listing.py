"""The member list, for the site and for mail. It has names and games, and never an address."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count

from pbem.engine.contract.wording import listed
from pbem.players.blocking import blocked_by
from pbem.players.directory import handles_of, listed_members
from pbem.players.models import Player
from pbem.tables.models import Tenure
from pbem.tables.titles import title_of


@dataclass(frozen=True)
class Listed:
    number: int
    name: str
    handle: str
    """What to write in a request."""
    description: str
    """Empty for somebody who has yet to play."""

    @property
    def handle_and_name(self) -> str:
        return self.name if self.handle == self.name else f"{self.name} ({self.handle})"


def member_list(reader: Player) -> list[Listed]:
    """Those who are looking for a game come first. Without the reader, and those whom they have blocked."""
    left_out = {reader, *blocked_by(reader)}
    members = [member for member in listed_members() if member not in left_out]
    members.sort(key=lambda member: not member.wants_table_news)
    played: dict[int, list[str]] = defaultdict(list)
    most_played_first = (
        Tenure.objects.values_list("player", "game__rules").annotate(n=Count("pk")).order_by("-n", "game__rules")
    )
    for player, rules, _ in most_played_first:
        played[player].append(title_of(rules))
    handles = handles_of(members)
    return [Listed(one.pk, one.name, handles[one], _describe(one, played[one.pk])) for one in members]


def _describe(member: Player, titles: list[str]) -> str:
    sentences = ["Host."] if member.is_superuser else []
    if titles:
        sentences.append(f"Plays {listed(titles)}.")
    if member.wants_table_news:
        sentences.append("Looking for a game.")
    return " ".join(sentences)
