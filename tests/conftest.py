import gc
import io
import json
import os
from dataclasses import dataclass

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models.signals import post_save
from django.utils import translation
from hypothesis import HealthCheck, settings

from economy.changes import Add
from shop.actions.edit import apply_edits
from shop.actions.games import create_game
from shop.models import Door, Game, Role
from shop.samples import FIRST_WEEK
from tests.building import ROWS_OF_NO_SAMPLE, sample_snapshot, sample_with, save
from tests.databases import create_test_database, sample_draft
from tests.own_tables import hero_edits

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

PASSWORD = "correct horse"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report


def pytest_xdist_auto_num_workers():
    """One more than there are cores, which keeps them busy while a test waits for a browser or a server."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db", "live_server"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_collection_finish():
    # What is imported by now stays to the end, so the garbage collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_modify_db_settings, django_db_blocker):
    with django_db_blocker.unblock():
        name = create_test_database()
    yield
    with django_db_blocker.unblock():
        connection.creation.destroy_test_db(name, verbosity=0)


@pytest.fixture(scope="session", autouse=True)
def samples_keep_their_dates():
    """So a loaded sample is the same on every day, and equal to its snapshot."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("shop.actions.samples.localdate", lambda: FIRST_WEEK)
        yield


@pytest.fixture(autouse=True)
def language_ends_with_the_test():
    """A request through Django's test client leaves its language active in this thread."""
    yield
    translation.deactivate()


@pytest.fixture
def sample():
    """The sample game as a snapshot, with no database."""
    return sample_snapshot()


@pytest.fixture
def draft(db):
    return sample_draft("academy")


@pytest.fixture
def filled_draft(db, table):
    """For a test parametrised by `table`: the main draft of a sample that has rows in it."""
    draft = sample_draft(sample_with(table))
    if table in ROWS_OF_NO_SAMPLE:
        save(draft, lambda _: Add(table, ROWS_OF_NO_SAMPLE[table]))
        draft.refresh_from_db()
    return draft


@pytest.fixture
def other_draft(db):
    """The main draft of a second, empty game."""
    return create_game("other", "Other", author=None)


@pytest.fixture
def heroes(other_draft):
    """A draft with the own tables of `hero_edits`."""
    apply_edits(other_draft, hero_edits(), author=None, door=Door.GRID)
    return other_draft


@pytest.fixture
def member(db):
    """`member(name, role)` is a new user with that role in every game, also those that the test makes later."""
    roles = {}

    def join(instance, created=True, raw=False, **_):
        if created and not raw:
            for user, role in roles.items():
                instance.memberships.get_or_create(user=user, defaults={"role": role})

    def make(name, role):
        user = User.objects.create_user(name, password=PASSWORD)
        if role >= Role.DESIGNER:
            user.user_permissions.set(Permission.objects.filter(codename="add_game"))
        roles[user] = role
        for game in Game.objects.all():
            join(game)
        return user

    post_save.connect(join, sender=Game)
    yield make
    post_save.disconnect(join, sender=Game)


@pytest.fixture
def designer(member):
    return member("designer", Role.DESIGNER)


@pytest.fixture
def colleague(member):
    return member("colleague", Role.DESIGNER)


@pytest.fixture
def publisher(member):
    return member("publisher", Role.PUBLISHER)


@pytest.fixture
def viewer(member):
    return member("viewer", Role.VIEWER)


@pytest.fixture
def signed_in(client, designer):
    client.force_login(designer)
    return client


@dataclass
class Ran:
    code: int
    out: str
    error: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(db):
    """Runs a management command in this process: `command("validate", "--json").json`."""

    def run(*arguments):
        out = io.StringIO()
        try:
            call_command(*map(str, arguments), stdout=out)
        except CommandError as error:
            return Ran(error.returncode, out.getvalue(), str(error))
        return Ran(0, out.getvalue(), "")

    return run
