"""What is slow to put in a SQLite database is made once, and then copied. On PostgreSQL it is made anew each time."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

import django
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models.signals import post_save

from shop.actions.samples import load_sample
from shop.models import Draft, Game, Membership
from shop.snapshots import remember, snapshot_of
from tests.building import files_of_sample

_samples = {}


def create_test_database():
    """Migrates one, or copies what the very same migrations made before. Returns the name of the database it hides."""
    hidden = connection.settings_dict["NAME"]
    create = partial(connection.creation.create_test_db, verbosity=0, autoclobber=True, serialize=False)
    if connection.vendor != "sqlite":
        create()
        return hidden
    sources = sorted(path for app in apps.get_app_configs() for path in Path(app.path).glob("migrations/*.py"))
    digest = hashlib.sha256(django.__version__.encode() + b"".join(map(Path.read_bytes, sources))).hexdigest()
    kept = settings.ROOT / ".cache" / "migrated" / f"{digest}.sqlite3"
    kept.parent.mkdir(parents=True, exist_ok=True)
    # One worker migrates while the others wait.
    with closing(sqlite3.connect(kept.with_name("lock"), timeout=300)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not kept.exists():
            made = create()
            connection.close()
            shutil.move(made, kept.with_name("unfinished")).replace(kept)
    shutil.copy(kept, connection.settings_dict["TEST"]["NAME"])
    create(keepdb=True)
    return hidden


def sample_draft(name):
    """As `load_sample`. The copies share one snapshot, and so everything that has been worked out from it."""
    if connection.vendor != "sqlite" or Game.objects.exists():
        return _loaded(name)
    if name not in _samples:
        with transaction.atomic():
            _samples[name] = snapshot_of(_loaded(name)), list(_stored_rows())
            transaction.set_rollback(True)
    snapshot, tables = _samples[name]
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    draft = Draft.objects.select_related("game").get()
    remember(draft, snapshot)
    # For the `member` fixture, whose users join each new game.
    post_save.send(Game, instance=draft.game, created=True)
    return draft


def _loaded(name):
    with patch("shop.samples.sample_files", lambda _: files_of_sample(name)):
        return load_sample(name.partition("+")[0])


def _stored_rows():
    for model in apps.get_app_config("shop").get_models():
        if model is not Membership:
            table = model._meta.db_table
            if rows := connection.cursor().execute(f"SELECT * FROM {table}").fetchall():
                yield table, rows
