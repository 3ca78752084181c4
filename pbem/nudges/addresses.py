"""A channel's address. Whoever knows one can post there, so it is never logged, and is shown masked."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from pbem.club.current import the_club
from pbem.club.nudge_services import SERVICES, service_of
from pbem.engine.contract.wording import listed
from pbem.nudges.guard import is_public

LONGEST_ADDRESS = 500

_URL = re.compile(r"\b[a-z][a-z0-9]{1,19}://[^\s<>\[\]()\"“”]+", re.IGNORECASE)


class ChannelError(ValueError):
    pass


def urls_in(text: str) -> list[str]:
    return [url.rstrip(".,;!?'’") for url in _URL.findall(text)]


def masked_address(url: str) -> str:
    """Enough for its owner to tell it from their others."""
    service, (scheme, _, rest) = service_of(url), url.partition("://")
    last_part = rest.partition("?")[0].rstrip("/").rpartition("/")[2]
    return f"{service.name if service else scheme[:20]} …{last_part[-3:] if len(last_part) >= 9 else ''}"


def without_addresses(text: str) -> str:
    """For quoting a line back. Links to ordinary pages stay."""

    def hidden(found: re.Match[str]) -> str:
        is_page = found[0].lower().startswith(("http://", "https://")) and service_of(found[0]) is None
        return found[0] if is_page else masked_address(found[0])

    return _URL.sub(hidden, text)


def check_form(url: str) -> None:
    if len(url) > LONGEST_ADDRESS or not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*://[!-~]+", url):
        raise ChannelError("That is not a channel's address. It looks like https://ntfy.sh/TOPIC, with no spaces.")
    if placeholder := re.search(r"\b(?:TOPIC|HOST|ROOM|CHAT_ID|(?:[A-Z]+_)?(?:TOKEN|KEY))\b", url):
        raise ChannelError(f"That is only our example. Put your own in the place of {placeholder[0]}.")


def check_players_address(url: str) -> None:
    """For a clear refusal on entry. What keeps a private address safe is the guard, when a nudge is sent."""
    check_form(url)
    service, allowed = service_of(url), [SERVICES[key] for key in the_club().allowed_services]
    if not allowed:
        raise ChannelError("This club sends no nudges outside mail.")
    if service is None or service not in allowed:
        what = f"This club does not nudge on {service.name}" if service else "We do not know that kind of address"
        raise ChannelError(f"{what}. You can use {listed((one.name for one in allowed), 'or')}.")
    options = [option.partition("=")[0] for option in re.split("[&;?]", url.partition("?")[2]) if option]
    if unknown := [option for option in options if option.lower() not in service.options]:
        known = f"only {listed(service.options)}" if service.options else "no options"
        raise ChannelError(f"Leave out “{unknown[0][:20]}”. After the “?”, {service.name} takes {known} here.")
    if _names_private_host(url):
        raise ChannelError("A channel must be on a public server, and that address is private.")


def _names_private_host(url: str) -> bool:
    with suppress(ValueError):  # a name, or a token in the place of one
        host = urlsplit(url).hostname or ""
        return host == "localhost" or not is_public(str(ip_address(host)))
    return False
