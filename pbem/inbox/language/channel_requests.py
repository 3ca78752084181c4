"""Reading what a line asks about channels. An address keeps its letter case, unlike the rest of a request."""

import re
from dataclasses import dataclass

from pbem.club.nudge_services import service_of
from pbem.engine.contract.vocabulary import plain
from pbem.nudges.addresses import urls_in
from pbem.nudges.models import Subject

_NOUN = r"(?:channels?|nudges|notifications?)"
_LIST = re.compile(rf"(?:(?:show|list) (?:me )?)?(?:my )?{_NOUN}|(?:add|set up) (?:a |this )?{_NOUN}|notify me")
_ADD = re.compile(rf"(?:add|set up) (?:a |this |my )?{_NOUN}|(?:nudge|notify|ping) me\b")
_REMOVE = r"remove|delete|stop|turn off|no more"
_ABOUT_ONE = re.compile(
    rf"(?P<act>test|{_REMOVE}) (?:all )?(?:my |the )?(?:(?P<before>[a-z]+) )?{_NOUN}(?: #?(?P<after>[0-9]{{1,9}}))?"
)
_ALL_OFF = re.compile(rf"{_NOUN} off|(?:stop nudging|(?:don['’]?t|do not) nudge) me")
_TABLE = re.compile(r"\b(?:game|table) #?([0-9]{1,9})\b")


@dataclass(frozen=True)
class NewChannel:
    url: str
    subjects: list[Subject]
    game: int | None


def read_channel_request(line: str) -> tuple[str, NewChannel | str] | None:
    """A verb and its argument. To test or remove, that is a number, a service or an address, or empty for all."""
    urls = urls_in(line)
    rest = plain(re.sub(r"\S+://\S+", " ", line))
    phrase = " ".join(word for word in re.findall(r"[\w#'’]+", rest) if word != "please")
    if urls:
        return _about_address(urls[0], phrase)
    if _LIST.fullmatch(phrase):
        return "channels", ""
    if _ALL_OFF.fullmatch(phrase):
        return "remove channel", ""
    if found := _ABOUT_ONE.fullmatch(phrase):
        return "test channel" if found["act"] == "test" else "remove channel", found["after"] or found["before"] or ""
    return None


def _about_address(url: str, phrase: str) -> tuple[str, NewChannel | str] | None:
    if phrase.partition(" ")[0] in ("say", "note") or not (service_of(url) or _ADD.match(phrase)):
        return None
    if re.search(rf"\b(?:{_REMOVE}|don['’]?t|do not)\b", phrase):
        return "remove channel", url
    named = [subject for subject in Subject if re.search(rf"\b{subject.removesuffix('s')}", phrase)]
    if re.search(r"\b(?:no|not|without|except)\b", phrase):
        named = [subject for subject in Subject if subject not in named]
    table = _TABLE.search(phrase)
    return "add channel", NewChannel(url, named or list(Subject), int(table[1]) if table else None)
