import pytest

from tests.system.servers import MailSink
from tests.system.stacks import Postgres, Redis


@pytest.fixture
def sink():
    with MailSink() as sink:
        yield sink


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server
