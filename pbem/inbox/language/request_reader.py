"""Reading what a mail to the main address asks for."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from pbem.engine.contract.registry import installed_games
from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.vocabulary import plain
from pbem.engine.language.common_words import TABLE_ORDER
from pbem.engine.language.near_misses import close_words
from pbem.engine.language.unreadable_lines import is_remark_on_absence
from pbem.inbox.language.channel_requests import read_channel_request
from pbem.inbox.language.member_requests import read_member_request, take_members
from pbem.lobby.computers import LEVEL_WORDS, level_called
from pbem.lobby.gathering import Seats
from pbem.lobby.practice import practice_size
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.players.people import is_address
from pbem.tables.clocks.pace import DEFAULT_PACE, NO_CLOCK, PACE_WORDS, Pace, read_pace

T = TypeVar("T")

MOST_REQUESTS = 10
_LONGEST_SMALL_WORD = 3  # “of” and “the” name no game

_LONE = {
    **{verb: verb for verb in ("help", "games", "rules", "tables", "my games", "addresses", "stop", "start", "signup")},
    **{"open tables": "tables", "my addresses": "addresses", "unsubscribe": "stop"},
    **{verb: verb for verb in ("settings", "calendar", "revoke links", "my data", "delete account")},
    **{verb: verb for verb in ("leagues", "standings")},
    **dict.fromkeys(("ladder", "bracket", "challenge"), "standings"),
    **dict.fromkeys(("stats", "my stats", "stats me", "statistics", "my statistics", "my record"), "stats"),
    **{"sign up": "signup", "sign me up": "signup", "register": "signup"},
}
_NEEDS_MORE = {
    "new": "a game and its players, as in “new GAME friend@example.org bot”",
    "practice": "a game; “games” lists them",
    "join": "a table's number; “tables” lists them",
    "leave": "a table's number",
    "fill": "a table's number and who is to sit there",
    "takeover": "a game's number; “tables” lists those that need a substitute",
    "join league": "a league's name; “leagues” lists them",
    "leave league": "a league's name",
    "name": "the name that others are to see",
    "add address": "the address",
    "use address": "the address",
    "remove address": "the address",
}
_SETTING = re.compile(
    r"time ?zone (?P<zone>\S+(?: \S+)?)"
    r"|(?P<word>quiet|digest|substitute|pictures)(?: hours)? (?P<value>(?:on|off|at|from|\d).*)"
)
_ASK_FIRST = re.compile(
    r"(?P<no>(?:don['’]?t|do not|never|stop) )?(?:always )?ask(?:ing)?(?: me)? (?:first|before (?:you )?play(?:ing)?)"
    r"(?: (?P<value>on|off))?"
)
_RECEIPTS = re.compile(
    r"(?:(?P<no>no|no more|stop|disable|(?:don['’]?t|do not|never) (?:send|mail)|i (?:don['’]?t|do not) (?:want|need))"
    r"|(?P<yes>send|enable|i want)|turn|switch|set)?(?: (?P<early>on|off))?(?: sending)?(?: me)?(?: the| my| any)?"
    r" ?receipts?(?: back)?(?: (?P<late>on|off))?(?: again| any ?more)?(?: thanks| thank you)?"
)
_LEAD_IN = (
    r"(?:(?:hi|hello|hey)(?: there)?[.!,]? )?(?:(?:can|could|may) i |i(?:['’]d| would) (?:like|love) to |i want to )?"
)
_WISH_TO_PLAY = re.compile(rf"{_LEAD_IN}(?:play|start|try)(?: a game of)? (?P<game>.+?)(?:,? please)?[.!?]*")
_INVITING = (
    re.compile(r"(?:invite|ask) (?P<whom>.+?) to (?:play |a game of )?(?P<game>.+)"),
    re.compile(
        rf"{_LEAD_IN}(?:play|(?:play|start) a game of) (?P<game>.+?)"
        r" (?:with|against|vs\.?|versus) (?:the )?(?P<whom>.+)"
    ),
)
_ADDRESS_VERBS = {"add": "add address", "use": "use address", "change": "use address", "remove": "remove address"}
_FILLERS = frozenset({"and", "with", "vs", "vs.", "versus", "against", "pace", "a", "an", "per", "turn", "please"})
_KIND_OF_SEAT = rf"(?:open|{'|'.join(LEVEL_WORDS)})s?(?!\S)"
_TABLE_SIZE = re.compile(rf"(?<!\S)(?:for )?([1-9])(?: players?(?!\S)|(?! {_KIND_OF_SEAT})(?!\S))")
_PART_OF_A_NAME = re.compile(r"""(?!(?:bot|open)s?$)(?:[^\W\d]|["'.-])+""")
# One kind of seat in several words, as “an easy bot” or “2 strong computer players”. A bare “easy bot” is two seats.
_DESCRIBED_COMPUTER = re.compile(
    rf"(?<!\S)((?:an?|[1-9]) (?:{'|'.join(LEVEL_WORDS)}))(?: (?:bot|computer|player|opponent)s?(?!\S))+"
)
_COUNTS = {"the": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
# “The computers” does not say how many.
_COUNT_IN_WORDS = re.compile(rf"(?<!\S)(?:the(?! \S+s(?!\S))|one|two|three|four|five)(?= {_KIND_OF_SEAT})")
_A_SEAT = "a mail address, a member's name, “bot”, “easy”, “strong”, “open”, a pace such as 48h or an option"
_LINKED_ADDRESS = re.compile(r"\s*[<\[(]mailto:[^\s>\])]*[>\])]")


class BadRequest(ValueError):
    """A line that is meant as a request, and why it cannot be read."""


class _SeveralMembers(BadRequest):
    pass


@dataclass(frozen=True)
class NewGame:
    game: type[AnyRules]
    seats: Seats
    options: dict[str, str] = field(default_factory=dict)
    pace: Pace = DEFAULT_PACE
    components: str = "house"
    is_public: bool = False
    is_rated: bool = False


@dataclass(frozen=True)
class Request:
    verb: str
    line: str
    argument: Any = None


def read_requests(lines: Sequence[str]) -> tuple[list[Request], list[str]]:
    """The requests, and the lines that are only prose. Raises BadRequest."""
    requests, prose = [], []
    for line in lines:
        if len(line) < 1000 and (about_channel := read_channel_request(line)):
            requests.append(Request(about_channel[0], line, about_channel[1]))
            continue
        try:
            request = _read(line.strip("-*•“”\"' ").rstrip(".!?")) if len(line) < 1000 else None
        except BadRequest as error:
            raise BadRequest(f"“{line[:200]}”: {error}") from None
        if request:
            requests.append(request)
        else:
            prose.append(line)
    if len(requests) > MOST_REQUESTS:
        raise BadRequest(f"One mail can hold at most {MOST_REQUESTS} requests.")
    return requests, prose


def request_in(line: str) -> Request | None:
    """None for prose, and for a request that cannot be read."""
    try:
        return next(iter(read_requests([line])[0]), None)
    except BadRequest:
        return None


def check_nothing_is_lost(prose: Sequence[str], own_addresses: Collection[str]) -> None:
    """Beside requests, a line that is nearly one, or the wrapped end of one, must not be passed over."""
    for line in prose[:50]:
        if suggestion := did_you_mean(line) if " " in line.strip() else None:
            raise BadRequest(f"“{line[:200]}”: Did you mean “{suggestion}”?")
        with suppress(BadRequest):
            words = PACE_WORDS.sub("bot", _LINKED_ADDRESS.sub("", plain(line))).replace(",", " ").split()
            seats = _seats(["bot" if "=" in word else word.strip("<>.") for word in words])
            if seats.computers or seats.open or set(seats.addresses) - set(own_addresses):
                break
    else:
        return
    raise BadRequest(f"“{line[:200]}” seems to be the rest of a request. Send each request on one line.")


def did_you_mean(line: str) -> str | None:
    text = plain(line).strip()
    if (wish := _WISH_TO_PLAY.fullmatch(text)) and game_called(wish["game"]):
        return f"practice {wish['game']}"
    first, _, rest = text.partition(" ")
    near = close_words(text, _LONE) or [f"{verb} {rest}" for verb in close_words(first, _NEEDS_MORE)]
    return next((candidate for candidate in near if request_in(candidate)), None)


def _read(line: str) -> Request | None:
    text = _LINKED_ADDRESS.sub("", plain(line))
    words = [_bare(word) for word in re.split(r"[\s,;]+", re.sub(r" ?=(?!\?) ?", "=", text)) if _bare(word)]
    phrase = re.sub(r"^i (would like|want) to ", "", " ".join(word for word in words if word != "please"))
    if phrase in _LONE:
        return Request(_LONE[phrase], line)
    if phrase in _NEEDS_MORE:
        raise BadRequest(f"It needs {_NEEDS_MORE[phrase]}.")
    if words[:1] == ["away"] and TABLE_ORDER.fullmatch(phrase) and not is_remark_on_absence(words):
        return Request("away", line, phrase)
    if asking := _ASK_FIRST.fullmatch(phrase):
        return Request("ask first", line, "off" if asking["no"] else asking["value"] or "on")
    if (said := _RECEIPTS.fullmatch(phrase)) and any(said.groups()):
        return Request("receipts", line, "off" if said["no"] else said["early"] or said["late"] or "on")
    if about_members := read_member_request(phrase):
        return Request(about_members[0], line, about_members[1])
    if inviting := _invitation_in_plain_words(phrase, line):
        return inviting
    if setting := _SETTING.fullmatch(phrase):
        return Request(setting["word"] or "timezone", line, setting["value"] or setting["zone"])
    if league := re.fullmatch(r"(standings|(?:join|leave) league) (?:of |for )?(.{1,60})", phrase):
        return Request(league[1], line, league[2])
    if challenge := re.fullmatch(r"(?:i )?challenge (?!accepted)(.{1,110})", phrase):
        return Request("challenge", line, challenge[1])
    if whose := re.fullmatch(r"(?:stats|statistics) (?:of |for |on )?(.{1,60})|(.{1,60})'s stats", phrase):
        return Request("stats", line, whose[1] or whose[2])
    if len(words) < 2:
        return None
    verb, *rest = words
    if verb in ("rules", "new", "practice", "practise"):
        return _about_game(verb.replace("practise", "practice"), rest, line)
    if verb in ("join", "leave", "fill", "takeover") and (
        number := re.match(r"(?:table |game )?#?([0-9]{1,9})\b", " ".join(rest))
    ):
        more = [word for word in rest[len(number[0].split()) :] if word != "please"]
        if verb == "fill":
            return Request(verb, line, (int(number[1]), _with_members(more, _seats)))
        if more:
            raise BadRequest(f"If you mean “{verb} {number[1]}”, put nothing after the number.")
        return Request(verb, line, int(number[1]))
    if verb == "name" and rest[0] != "is" and not re.match(r"\w+:", line):  # "Name: Ann" is a signature
        return Request("name", line, line.split(maxsplit=1)[-1].strip('“”" '))
    if verb in _ADDRESS_VERBS and (rest[0] == "address" or (len(rest) == 1 and "@" in rest[0])):
        return Request(_ADDRESS_VERBS[verb], line, _address(rest[-1]))
    return None


def _invitation_in_plain_words(phrase: str, line: str) -> Request | None:
    """It is only prose unless every word fits: “play Tenby with you” is for a person to read."""
    for wording in _INVITING:
        if (said := wording.fullmatch(phrase)) and names_a_game(f"new {said['game']}"):
            try:
                return _about_game("new", f"{said['game']} {said['whom']}".split(), line)
            except _SeveralMembers:
                raise
            except BadRequest:
                continue
    return None


def _bare(word: str) -> str:
    """An address keeps its brackets, which show that a name may stand before it."""
    return word if re.fullmatch(r"<[^<>@]+@[^<>@]+>", word) else word.strip("<>:")


def _about_game(verb: str, words: list[str], line: str) -> Request | None:
    words = words[1:] if words[0] in ("game", "of", "for") and words[1:] else words
    names = _games_by_name()
    length = next((length for length in range(len(words), 0, -1) if " ".join(words[:length]) in names), 0)
    if not length:
        near = close_words(words[0], names)
        names_seats = any("@" in word or level_called(word) or word == "open" for word in words[1:])
        if len({names[name] for name in near}) == 1 and verb != "rules" and (names_seats or verb == "practice"):
            return _about_game(verb, [near[0], *words[1:]], line)  # only a slip, in what is plainly a request
        if not near and not any("@" in word or word == "bot" for word in words):
            return None  # "New York"
        offer = f"Did you mean {near[0]}?" if near else f"We have {', '.join(g.slug for g in installed_games())}."
        raise BadRequest(f"There is no game called “{words[0]}”. {offer}")
    game, rest = names[" ".join(words[:length])], words[length:]
    if verb == "rules":
        return Request(verb, line, game)
    return Request("new", line, _with_members(rest, partial(_new_game, game, is_practice=verb == "practice")))


def _with_members(words: list[str], read: Callable[[list[str], list[Player]], T]) -> T:
    """Names are looked for only where the words cannot be read otherwise, so that no name changes what a word means."""
    with suppress(BadRequest):
        return read(words, [])
    try:
        members, others = take_members(words, _is_about_seats)
    except MemberError as error:
        raise _SeveralMembers(str(error)) from None
    return read(others, members)


def _is_about_seats(words: str) -> bool:
    first = words.partition(" ")[0]
    is_count = re.match(rf"[1-9] (?:{_KIND_OF_SEAT}|players?\b)", words)
    return bool(is_count or level_called(first) or PACE_WORDS.match(words)) or first in (
        *_FILLERS,
        "open",
        "public",
        "rated",
    )


def names_a_game(line: str) -> bool:
    """Whether one of our games, or nearly one, follows the line's first word."""
    rest = re.sub(r"^\W*\w+ (?:(?:game|of|for) )?", "", plain(line))
    names = _games_by_name()
    return rest.startswith(tuple(names)) or bool(close_words(rest.partition(" ")[0], names))


def game_called(name: str) -> type[AnyRules] | None:
    return _games_by_name().get(name)


def _games_by_name() -> dict[str, type[AnyRules]]:
    """Each by its whole names, and by any short name that no other game has."""
    games = installed_games()
    claims = Counter(name for game in games for name in _short_names_of(game))
    by_short_name = {name: game for game in games for name in _short_names_of(game) if claims[name] == 1}
    return by_short_name | {name: game for game in games for name in _names_of(game)}


def _names_of(game: type[AnyRules]) -> Iterator[str]:
    yield from (game.slug, game.slug.replace("-", " "), plain(game.title), plain(game.title).removeprefix("the "))


def _short_names_of(game: type[AnyRules]) -> set[str]:
    """Such as “gilded”, “the realms”, “gilded realm” and “gildedrealms”."""
    words = game.slug.split("-")
    if len(words) == 1:
        return set()
    names = {word for word in words if len(word) > _LONGEST_SMALL_WORD}
    names |= {"".join(words), "_".join(words), " ".join(words).removesuffix("s")}
    return names | {f"the {name}" for name in names}


def _new_game(game: type[AnyRules], words: list[str], members: list[Player], *, is_practice: bool) -> NewGame:
    text, pace = " ".join(words), NO_CLOCK if is_practice else DEFAULT_PACE
    if said := PACE_WORDS.findall(text):
        try:
            pace = read_pace(" ".join(said))
        except ValueError as error:
            raise BadRequest(str(error)) from None
    text = " ".join(word for word in PACE_WORDS.sub("", text).split() if word != "rated")
    is_rated = "rated" in words
    size = _TABLE_SIZE.search(text)
    words = _TABLE_SIZE.sub("", text).split()
    options = dict(word.split("=", 1) for word in words if "=" in word and "@" not in word)
    seat_words = [word for word in words if word != "public" and ("=" not in word or "@" in word)]
    seats = _seats(seat_words, members)
    players = int(size[1]) if size else None
    if is_practice and (seats.guests or seats.open):
        raise BadRequest("A practice game is against computer players. For people, use “new”.")
    names_only_a_level = len(seat_words) == 1 and seats.computers in (["easy"], ["strong"])
    if is_practice and (names_only_a_level or not seats):
        level = seats.computers[0] if seats else "bot"
        seats = Seats(computers=[level] * ((players or practice_size(game)) - 1))
    if players and players != 1 + len(seats):
        raise BadRequest(f"You ask for {players} players, and with you {1 + len(seats)} are named.")
    components = options.pop("components", "house")
    return NewGame(game, seats, options, pace, components, is_public="public" in words, is_rated=is_rated)


def _seats(words: Sequence[str], members: Sequence[Player] = ()) -> Seats:
    addresses, computers, open_seats, times = [], [], 0, 1
    text = _COUNT_IN_WORDS.sub(lambda count: _COUNTS[count[0]], " ".join(_without_names(words)))
    for word in _DESCRIBED_COMPUTER.sub(r"\1", text).split():
        if re.fullmatch("[1-9]", word):
            times = int(word)
        elif level := level_called(word):
            computers += [level] * times
            times = 1
        elif word in ("open", "opens"):
            open_seats += times
            times = 1
        elif word not in _FILLERS:
            addresses.append(_address(word, _A_SEAT))
    if times != 1:
        raise BadRequest(f"Say who the {times} are: addresses, “{times} bots” or “{times} open”.")
    return Seats(addresses, computers, open_seats, members)


def _without_names(words: Sequence[str]) -> list[str]:
    """`Ann Lee <ann@example.org>` stands for its address, as in any list of people."""
    kept: list[str] = []
    for word in words:
        name: list[str] = []
        while word.startswith("<") and kept and _PART_OF_A_NAME.fullmatch(kept[-1]):
            name.insert(0, kept.pop())
        kept += takewhile(level_called, name[:-1])  # “strong Ben” is two seats, and “Jo Strong” is one
        kept.append(word)
    return kept


def _address(word: str, expected: str = "a mail address") -> str:
    word = word.strip("<>")
    if not is_address(word):
        raise BadRequest(f"“{word[:80]}” is not {expected}.")
    return word
