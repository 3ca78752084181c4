"""Everything an operator may change comes from the environment; docs/settings.md lists it."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from font_source_sans_pro import font_directory

from pbem import environment as env
from pbem import game_apps

django_stubs_ext.monkeypatch()  # lets admin and form classes take type arguments

PBEM_DATA_DIR = env.open_data_dir()
SECRET_KEY = env.secret_key(PBEM_DATA_DIR)
DEBUG = False

_own_games = ["games.granada", "games.tenby", "games.gilded_realms", "games.grinivil"]
INSTALLED_APPS = [
    "pbem.ops",  # first, as it adds a banner to the admin's template
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "anymail",
    "pbem.club",
    "pbem.outbox",
    "pbem.nudges",
    "pbem.players",
    "pbem.tables",
    "pbem.lobby",
    "pbem.leagues",
    "pbem.members",
    "pbem.stats",
    "pbem.inbox",
    "pbem.web",
    *game_apps.importable([*_own_games, *env.items("PBEM_EXTRA_GAMES")]),
]

DATABASES = {"default": env.database(PBEM_DATA_DIR)}
MIGRATION_MODULES = game_apps.broken_migrations
PBEM_BACKUP_DIR = env.file("PBEM_BACKUP_DIR", PBEM_DATA_DIR) or PBEM_DATA_DIR / "backups"
PBEM_BACKUP_NIGHTS = env.number("PBEM_BACKUP_NIGHTS", 7)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "players.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
USE_I18N = False
TIME_ZONE = "UTC"

# Mail

_outgoing = env.outgoing_mail()
globals().update(_outgoing)
EMAIL_TIMEOUT = 30
ANYMAIL = env.anymail()
PBEM_ADDRESS = DEFAULT_FROM_EMAIL = env.own_address()
PBEM_IMAP_URL = env.imap_url()
PBEM_OAUTH_FILE = env.oauth_file(PBEM_DATA_DIR)
PBEM_IMAP_SECONDS = max(1, env.number("PBEM_IMAP_SECONDS", 10))
# Not every ordinary mailbox delivers play+TOKEN@, and the Subject works with all of them.
PBEM_PLUS_ADDRESSING = env.flag("PBEM_PLUS_ADDRESSING", default=not PBEM_IMAP_URL)
PBEM_DAILY_MAIL_CAP = env.number("PBEM_DAILY_MAIL_CAP", 450 if PBEM_IMAP_URL else 0)
PBEM_OPEN_REGISTRATION = env.flag("PBEM_OPEN_REGISTRATION", default=False)
PBEM_VACATION_DAYS = env.number("PBEM_VACATION_DAYS", 30)
PBEM_MAIL_RETENTION_DAYS = env.number("PBEM_MAIL_RETENTION_DAYS", 30)
PBEM_TRUSTED_MAIL_SERVERS = env.items("PBEM_TRUSTED_MAIL_SERVERS")
PBEM_ALERT_URLS = env.items("PBEM_ALERT_URLS")
PBEM_DKIM_KEY = env.file("PBEM_DKIM_KEY", PBEM_DATA_DIR)
PBEM_DKIM_SELECTOR = env.dkim_selector()
PBEM_DNS_SERVER = env.dns_server()
PBEM_LOCAL_MAILBOX = _outgoing["EMAIL_BACKEND"] == env.LOCAL_MAILBOX_BACKEND and not PBEM_IMAP_URL

# Web

PBEM_BASE_URL = env.base_url()
_mail_stays_here = PBEM_LOCAL_MAILBOX or (env.is_loopback(_outgoing.get("EMAIL_HOST")) and not PBEM_IMAP_URL)
PBEM_LINKS_IN_MAIL = bool(PBEM_BASE_URL) or (_mail_stays_here and not env.text("PBEM_BASE_URL"))
PBEM_PORT = 8000  # `serve` sets its own
PBEM_METRICS_TOKEN = env.text("PBEM_METRICS_TOKEN")

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [urlsplit(PBEM_BASE_URL).hostname])]
ALLOWED_HOSTS += env.items("PBEM_ALLOWED_HOSTS")
CSRF_TRUSTED_ORIGINS = [PBEM_BASE_URL] if PBEM_BASE_URL else []
if PBEM_BASE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PBEM_BASE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz?$", "^metrics$"]  # monitors ask behind the proxy
    SECURE_HSTS_SECONDS = env.number("PBEM_HSTS_SECONDS", 86400)  # short, so that a mistake is soon forgotten
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_REFERRER_POLICY = "same-origin"  # links are secrets, and no-referrer would break the CSRF check
LOGIN_URL = "sign-in"
SESSION_COOKIE_AGE = 90 * 86400
ROOT_URLCONF = "pbem.urls"
WSGI_APPLICATION = "pbem.wsgi.application"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pbem.web.middleware.content_security_policy",
    "pbem.web.middleware.small_bodies",
    "pbem.web.middleware.readable_headers",
    "pbem.web.sent_forms.AnswerRepeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "pbem.web.club_rules.ClubRules",
    "pbem.web.halted_games.ExplainHaltedGames",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 80_000_000  # a webhook posts a whole mail; the middleware holds all else to less
CSRF_FAILURE_VIEW = "pbem.web.errors.csrf_failure"

STATIC_URL = "/static/"
STATICFILES_DIRS = [("fonts", font_directory)]
WHITENOISE_USE_FINDERS = True

_package = Path(__file__).resolve().parent
_templates = _package / "_templates" if (_package / "_templates").is_dir() else _package.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_templates],
        "APP_DIRS": True,
        "OPTIONS": {"environment": "pbem.templating.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

# Queue. The database is the truth: a lost task is found again by the sweep.

PBEM_EMBEDDED_QUEUE = not env.broker_url()
CELERY_BROKER_URL = env.broker_url() or "memory://localhost/"
if PBEM_EMBEDDED_QUEUE:
    CELERY_BROKER_TRANSPORT = "pbem.ops.memory_queue:Transport"
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_connect_timeout": 2,
        "socket_timeout": 10,
        "max_retries": 0,
        "ack_emulation": False,  # with it, a worker that holds a task dies when Redis does
    }
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Sending and the computer players' thinking have queues of their own, so that neither delays a move.
CELERY_TASK_DEFAULT_QUEUE = "moves"
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in ("moves", "mail", "thinking")}
CELERY_TASK_ROUTES = {
    task: {"queue": "mail"} for task in ("pbem.outbox.tasks.send_letter", "pbem.ops.tasks.sweep_outbox")
}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 0 if PBEM_EMBEDDED_QUEUE else 4  # any limit slows memory:// a hundredfold
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # none is affected, but Celery warns if unset
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_DB_REUSE_MAX = 1000  # or Celery reconnects for every task
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # keeps no file

_seconds_between = {
    "pbem.nudges.tasks.send_nudges": 15,
    "pbem.nudges.tasks.tidy": 600,
    "pbem.ops.tasks.tidy": 600,
    "pbem.ops.tasks.watch": 60,
    "pbem.ops.tasks.back_up": 600,
    "pbem.web.tasks.tidy": 600,
}
if not PBEM_EMBEDDED_QUEUE:  # or else ops/sweeper.py asks for these
    _seconds_between |= {"pbem.ops.tasks.sweep": 2, "pbem.ops.tasks.sweep_outbox": 2}
if PBEM_IMAP_URL:
    _seconds_between["pbem.inbox.tasks.poll_imap"] = PBEM_IMAP_SECONDS
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": max(30, seconds)}}
    for task, seconds in _seconds_between.items()
}

_log_format = env.choice("PBEM_LOG_FORMAT", "text" if sys.stderr.isatty() else "json", "text", "json")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"text": {"()": "pbem.logs.TextLines"}, "json": {"()": "pbem.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _log_format}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "pbem": {"level": env.choice("PBEM_LOG_LEVEL", "info", "warning", "error").upper()},
        "django": {"handlers": [], "level": "ERROR"},
        "gunicorn.error": {"handlers": [], "propagate": True},  # its own handler would print a failing link
        "waitress.queue": {"level": "ERROR"},
        "mail.log": {"level": "ERROR"},
    },
}
