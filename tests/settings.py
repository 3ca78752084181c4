"""The real settings on a throw-away data folder. Of the environment, only DATABASE_URL and PBEM_EXTRA_GAMES count."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # here, as loading the apps and the tests would already set the collector off very often

for name in list(os.environ):
    if name.startswith(("PBEM_", "ANYMAIL_", "CELERY_", "EMAIL_URL")) and name != "PBEM_EXTRA_GAMES":
        del os.environ[name]
os.environ["PBEM_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="pbem-tests-")
os.environ["PBEM_ADDRESS"] = "play@games.example.org"
os.environ["PBEM_DNS_SERVER"] = "none"
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from pbem.settings import *  # noqa: E402, F403
from pbem.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}  # a file, so that threads share it
else:
    DATABASES["default"]["TEST"] = {"NAME": f"pbem_test_{os.getpid()}"}
    DATABASES["default"]["OPTIONS"]["options"] = "-c synchronous_commit=off"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file first
