"""Reading what is asked about other members: the list, blocking, nudging, and their names at a table."""

import re
from collections.abc import Callable, Sequence

from pbem.players.directory import Directory
from pbem.players.models import Player

MEMBER_VERBS = ("members", "listed", "table news", "nudge", "block", "unblock")

_THE_LIST = r"(?:the )?(?:member(?:s|s'|ship)? list|list of members)"
_OPEN_TABLES = r"(?:open|new) (?:tables|seats|games)"
_WHO_IS_HERE = (
    rf"(?:(?:show|list|send)(?: me)? )?(?:(?:the |all )?members|{_THE_LIST})"
    r"|who(?: else)?(?: is|'s) (?:here|in the club)|who (?:are the members|can i play(?: with| against)?)"
)
_LIST_ME = rf"listed on|(?:put|add|show|list) me (?:back )?(?:on|to|in) {_THE_LIST}"
_UNLIST_ME = rf"listed off|(?:(?:take|remove|keep|leave|hide) me (?:off|from|out of)|don'?t put me on) {_THE_LIST}"
_TELL_ME = (
    rf"table news(?: on)?|(?:(?:tell|mail|email|notify) me|let me know) (?:about|of) {_OPEN_TABLES}"
    r"|(?:tell me|let me know) (?:when|if) (?:a table (?:opens|has an open seat)|there is an open (?:table|seat))"
)
_DO_NOT_TELL_ME = (
    r"table news off|(?:no|no more|stop) table news"
    rf"|(?:stop (?:telling|mailing)|don'?t (?:tell|mail)) me (?:about|of) {_OPEN_TABLES}"
)
_NUDGE_ANYONE = r"(?:send a )?nudge|(?:nudge|prod|poke|remind) (?:them|him|her|everyone|the others?)"
_FIXED = {
    ("members", None): _WHO_IS_HERE,
    ("listed", "on"): _LIST_ME,
    ("listed", "off"): _UNLIST_ME,
    ("table news", "on"): _TELL_ME,
    ("table news", "off"): _DO_NOT_TELL_ME,
    ("nudge", ""): _NUDGE_ANYONE,
}
_POLITE_OPENING = re.compile(r"^(?:can|could|would) you ")
_NUDGE = re.compile(r"(?:nudge|prod|poke|remind) (?P<whom>.{1,60})|give (?P<to>.{1,60}) a (?:nudge|prod|poke)")
_A_GAME = re.compile(r"(?:in )?(?:game )?#?([0-9]{1,9})")
_BLOCK = re.compile(r"(block|unblock|stop blocking) (.{1,60})")
_ONE_WORD = re.compile(r"[^\W\d]{2,}")  # "Block 4" and "Block B" are lines of a postal address
_TO_THE_HOSTS = re.compile(r"\W*(?:(?:tell|ask|to|for|message (?:to|for)) (?:the )?)?hosts?: *", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 6


def read_member_request(phrase: str) -> tuple[str, str | int | None] | None:
    """The verb and its argument. Several words after “block” or “remind” count only if they are a member's name."""
    phrase = _POLITE_OPENING.sub("", phrase.replace("’", "'"))
    for request, wording in _FIXED.items():
        if re.fullmatch(wording, phrase):
            return request
    if nudging := _NUDGE.fullmatch(phrase):
        whom = nudging["whom"] or nudging["to"]
        if game := _A_GAME.fullmatch(whom):
            return "nudge", int(game[1])
        return ("nudge", whom) if Directory().called(whom) or re.fullmatch(r"nudge \w+", phrase) else None
    if (blocking := _BLOCK.fullmatch(phrase)) and (_ONE_WORD.fullmatch(blocking[2]) or Directory().called(blocking[2])):
        return "block" if blocking[1] == "block" else "unblock", blocking[2]
    return None


def message_for_hosts(lines: Sequence[str]) -> str | None:
    """What follows an opening such as “To the host:”. None of it is read for requests."""
    if opening := _TO_THE_HOSTS.match(lines[0]) if lines else None:
        return "\n".join([lines[0][opening.end() :], *lines[1:]]).strip()
    return None


def take_members(words: Sequence[str], means_something: Callable[[str], bool]) -> tuple[list[Player], list[str]]:
    """The members whom these words name, and the other words. Raises MemberError for a name that several have.

    `means_something` says whether some words, from their start, are a request's own: “open”, or the “2” of “2 bots”.
    """
    directory, members, others, at = Directory(), [], [], 0
    while at < len(words):
        for end in range(min(len(words), at + _MOST_WORDS_IN_A_NAME), at, -1):
            name, from_last_word = " ".join(words[at:end]), " ".join(words[end - 1 :])
            is_taken = (end == at + 1 or from_last_word[0].isdigit()) and means_something(from_last_word)
            if not is_taken and directory.called(name):
                members.append(directory.find(name))
                at = end
                break
        else:
            others.append(words[at])
            at += 1
    return members, others
