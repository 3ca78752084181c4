"""The member list, and finding a member by the name that somebody typed. No address is ever matched or shown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pbem.players.models import LONGEST_NAME, Player
from pbem.players.names import name_key
from pbem.text import one_line


class MemberError(ValueError):
    """Why something about a member cannot be done, in words for whoever asked."""


def listed_members() -> list[Player]:
    return by_name(Player.objects.filter(is_active=True, is_listed=True))


def by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: (name_key(player.name), player.pk))


def handles_of(members: Sequence[Player]) -> dict[Player, str]:
    """What to type for each. Clubs from before names were unique may have two alike, who go by their numbers."""
    alike = Counter(map(name_key, Player.objects.filter(is_active=True).values_list("name", flat=True)))
    return {one: one.name if alike[name_key(one.name)] == 1 else f"player {one.pk}" for one in members}


class Directory:
    """The members as they are now, for several lookups."""

    def __init__(self) -> None:
        self._members = list(Player.objects.filter(is_active=True).order_by("pk"))

    def called(self, text: str) -> list[Player]:
        """By whole name, or by “player NUMBER”. A first name will do for those on the member list."""
        key = name_key(text)
        if not key or "@" in text:
            return []
        if whole := [member for member in self._members if name_key(member.name) == key]:
            return whole
        if number := re.fullmatch(r"player([0-9]{1,12})", key):
            return [member for member in self._members if member.pk == int(number[1])]
        return [one for one in self._members if one.is_listed and name_key(one.name.partition(" ")[0]) == key]

    def find(self, text: str) -> Player:
        found, text = self.called(text), one_line(text, 60)
        if len(found) > 1:
            handles = list(handles_of([member for member in found if member.is_listed]).values())
            advice = f"Write {' or '.join(handles)}." if 1 < len(handles) <= 5 else "The member list tells them apart."
            raise MemberError(f"Several members are called “{text}”. {advice}")
        if not found:
            raise MemberError(f"No member is called “{text}”. The member list shows their names.")
        return found[0]


def check_name(player: Player | None, name: str) -> str:
    """The name as it is to be stored. Whoever shares a name from before they were unique may keep it."""
    name = one_line(name, LONGEST_NAME + 1)
    if not 0 < len(name) <= LONGEST_NAME:
        raise MemberError(f"A name has 1 to {LONGEST_NAME} characters.")
    if player and player.pk and name_key(name) == name_key(Player.objects.get(pk=player.pk).name):
        return name
    if problem := Player.objects.why_not_name(name):
        raise MemberError(problem)
    return name
