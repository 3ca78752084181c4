"""Turns the operator's environment into parts of the settings, with a clear error for each mistake."""

import ipaddress
import os
import re
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

LOCAL_MAILBOX_BACKEND = "pbem.outbox.local.LocalMailboxBackend"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return [item.strip() for item in text(name).split(",") if item.strip()]


def flag(name: str, *, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ImproperlyConfigured(f"{name} must be true or false, not “{value}”.")
    return value in ("true", "yes", "on", "1")


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{value}”.")
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be {' or '.join(sorted({default, *others}))}, not “{value}”.")
    return value


def file(name: str, folder: Path) -> Path | None:
    """A relative path is taken from the folder."""
    return folder / Path(text(name)).expanduser() if text(name) else None


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address((host or "").strip("[]")).is_loopback
    except ValueError:
        return False


def open_data_dir() -> Path:
    """Make the data folder, and add its `.env` to the environment."""
    folder = Path(text("PBEM_DATA_DIR") or platformdirs.user_data_dir("pbem")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"PBEM_DATA_DIR {folder} cannot be used: {error.strerror}.") from None
    if (folder / ".env").is_file():
        _read_settings_file(folder / ".env")
    return folder


def _read_settings_file(path: Path) -> None:
    try:
        environ.Env.read_env(path, encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise ImproperlyConfigured(f"Line {line} of {path} is not UTF-8. Save the file again as UTF-8.") from None
    except ValueError:  # a NUL, which no environment takes
        raise ImproperlyConfigured(f"{path} is not UTF-8 text. Save the file again as UTF-8.") from None


def secret_key(folder: Path) -> str:
    if key := text("PBEM_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(48))
            try:
                os.link(draft.name, path)  # of two processes starting together, one wins and both read its key
            except FileExistsError:
                pass
            finally:
                Path(draft.name).unlink()
        if not (key := path.read_text().strip()):
            raise ImproperlyConfigured(f"{path} is empty. Delete it to have a new key generated.")
        return key
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used: {error.strerror}. Or set PBEM_SECRET_KEY.") from None


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if url and urlsplit(url).scheme not in ("postgres", "postgresql", "sqlite"):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql:// or sqlite://.")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "pbem.sqlite3"}
    if url:
        config = environ.Env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE makes writers queue. Otherwise a reader that turns writer fails at once, whatever the timeout.
        # Each of some twenty threads has a cache, which any other's write empties, so it is small.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-400"
        config["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas}
    else:
        # Planning our queries takes PostgreSQL as long as running them, so it keeps the plan of one that is repeated.
        keeping_plans = {"server_side_binding": True, "prepare_threshold": 2}
        config["OPTIONS"] = {"connect_timeout": 10} | keeping_plans | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def broker_url() -> str:
    """Empty for the queue inside `pbem serve`."""
    url = text("CELERY_BROKER_URL")
    if url and not re.match(r"[a-z+]+://", url):
        raise ImproperlyConfigured("CELERY_BROKER_URL must look like redis://host/0.")
    return url


def own_address(given: str = "") -> str:
    address = (given or text("PBEM_ADDRESS", "play@localhost")).lower()
    # A local part holds 64 characters, and a reply address adds 28.
    if not re.fullmatch(r"[a-z0-9._-]{1,36}@[a-z0-9.-]+", address):
        raise ImproperlyConfigured(
            f"PBEM_ADDRESS must be a plain address such as play@example.org, with no + and at most 36 characters "
            f"before the @, not “{address}”."
        )
    return address


def base_url(given: str = "") -> str:
    """Empty if unset or `none`."""
    url = (given or text("PBEM_BASE_URL")).rstrip("/")
    if url.lower() in ("", "none"):
        return ""
    if not re.fullmatch(r"https?://(\[[0-9a-f:]+\]|[^\s/:@?#\[\]]+)(:\d+)?", url):
        raise ImproperlyConfigured(f"PBEM_BASE_URL must look like https://games.example.org, not “{url}”.")
    return url


def outgoing_mail() -> dict[str, Any]:
    """Django's EMAIL_* settings."""
    url, provider = text("EMAIL_URL"), text("PBEM_MAIL_PROVIDER").lower().replace("-", "_")
    if url and provider:
        raise ImproperlyConfigured("Set EMAIL_URL or PBEM_MAIL_PROVIDER, not both.")
    if provider:
        is_name = provider.isidentifier() and not provider.startswith(("base", "_"))
        if not is_name or find_spec(f"anymail.backends.{provider}") is None:
            raise ImproperlyConfigured(f"PBEM_MAIL_PROVIDER “{provider}” is not one of Anymail's, such as mailgun.")
        return {"EMAIL_BACKEND": f"anymail.backends.{provider}.EmailBackend"}
    if not url:
        return {"EMAIL_BACKEND": LOCAL_MAILBOX_BACKEND}
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
    try:
        parts = urlsplit(url)
        port = parts.port or ports[parts.scheme]
    except (ValueError, KeyError):
        parts = urlsplit("")
    if parts.scheme not in ports or not parts.hostname:
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp://host:25, smtp+tls://user:password@host:587 or smtp+ssl://..., "
            "with any / # or ? in the password percent-encoded."
        )
    implicit_tls = parts.scheme == "smtp+ssl" or (parts.scheme == "smtps" and port != 587)
    return {
        "EMAIL_BACKEND": "pbem.outbox.smtp.EmailBackend",
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": implicit_tls,
        "EMAIL_USE_TLS": parts.scheme != "smtp" and not implicit_tls,
    }


def imap_url() -> str:
    url = text("PBEM_IMAP_URL")
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        is_whole = parts.hostname and parts.username and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or parts.scheme not in ("imap", "imaps", "imap+tls"):
        raise ImproperlyConfigured(
            "PBEM_IMAP_URL must look like imaps://user:password@host, "
            "with any / # or ? in the password percent-encoded."
        )
    if not parts.password and not text("PBEM_OAUTH_FILE"):
        raise ImproperlyConfigured("PBEM_IMAP_URL has no password. Add it, or set PBEM_OAUTH_FILE to sign in by OAuth.")
    return url


def oauth_file(folder: Path) -> str:
    """Empty if unset. The file need not be there yet."""
    return str(file("PBEM_OAUTH_FILE", folder) or "")


def dkim_selector() -> str:
    selector = text("PBEM_DKIM_SELECTOR").lower()
    if selector and not re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9-]{1,63})*", selector):
        raise ImproperlyConfigured(f"PBEM_DKIM_SELECTOR must be a word such as pbem2027, not “{selector}”.")
    return selector


def dns_server() -> tuple[str, int] | tuple[()] | None:
    """Its address and port. Empty for the system's own, and None if no DNS is to be asked."""
    given = text("PBEM_DNS_SERVER")
    if given.lower() in ("", "none"):
        return None if given else ()
    try:
        parts = urlsplit(f"//{given}")
        return str(ipaddress.ip_address(parts.hostname or "")), parts.port or 53
    except ValueError:
        raise ImproperlyConfigured(
            f"PBEM_DNS_SERVER must look like 192.0.2.1, 192.0.2.1:53 or [2001:db8::1], or be none, not “{given}”."
        ) from None


def anymail() -> dict[str, Any]:
    config: dict[str, Any] = {
        name.removeprefix("ANYMAIL_"): text(name) for name in os.environ if name.startswith("ANYMAIL_") and text(name)
    }
    if secrets_given := items("ANYMAIL_WEBHOOK_SECRET"):
        if not all(":" in secret.strip(":") for secret in secrets_given):
            raise ImproperlyConfigured("ANYMAIL_WEBHOOK_SECRET must be two random strings joined by a colon.")
        config["WEBHOOK_SECRET"] = secrets_given
    return config | {"REQUESTS_TIMEOUT": 30}
