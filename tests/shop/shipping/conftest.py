from datetime import UTC, datetime, timedelta

import pytest

from tests.receiver import receiving


class Clock:
    def __init__(self):
        self.now = datetime(2041, 3, 1, 3, tzinfo=UTC)

    def wait(self, **length):
        self.now += timedelta(**length)

    def after(self, **length):
        return self.now + timedelta(**length)


@pytest.fixture
def clock(monkeypatch):
    """Stands at noon on 1 March 2041 in Seoul, until it is told to wait."""
    stopped = Clock()
    monkeypatch.setattr("django.utils.timezone.now", lambda: stopped.now)
    return stopped


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with receiving() as server:
        yield server
