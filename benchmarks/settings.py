"""The real settings, with the do-nothing pipeline beside the real one so that both run on the same workers."""

from pbem.settings import *  # noqa: F403
from pbem.settings import INSTALLED_APPS

INSTALLED_APPS.append("benchmarks.floor")
