"""The whole database as one file, which either kind of database can be restored from.

A zip: manifest.json names the applied migrations, and each table is a file of JSON lines. Models are taken from those
migrations and not from the code, so a backup can be made before an upgrade and read after it.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from economy.tables import new_uid
from economy.text.messages import Message
from shop.actions.guards import refusal
from shop.actions.posting import forget_old_news
from shop.models.rows import indexable

_MANIFEST = "manifest.json"
_FORMAT = "shopsmith-backup-1"
# A session is a credential, and a last submission is of use only within one. A good state is worked out again.
_LEFT_OUT = ("sessions.Session", "shop.LastSubmission", "shop.GoodState")
_ROWS_AT_ONCE = 200

Migrations = list[tuple[str, str]]


def is_set_up() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def back_up(path: Path) -> int:
    """One consistent moment, taken while others go on saving. Returns the number of rows."""
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_backup(path))):
        raise refusal(Message("{file} is there already and is not a backup, so it was left alone.", file=path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".shopsmith-") as staging, _one_moment():
        staged = Path(staging, "backup")
        staged.touch(mode=0o600)  # It holds password hashes.
        applied = sorted(MigrationRecorder(connection).applied_migrations())
        with ZipFile(staged, "w", ZIP_DEFLATED) as archive:
            tables = {model._meta.db_table: _dump(model, archive) for model in _models_after(applied, "the database")}
            archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "migrations": applied, "tables": tables}))
        staged.replace(path)
    return sum(table["rows"] for table in tables.values())


def back_up_before(occasion: str) -> Path:
    path: Path = (
        settings.HOME / "backups" / f"{timezone.localtime():%Y%m%d-%H%M%S-%Z}-before-{occasion}-{new_uid()[:4]}.zip"
    )
    back_up(path)
    return path


def restore(path: Path) -> tuple[int, Path | None]:
    """Replaces everything or, on any fault, nothing. Returns the number of rows, and where the old ones were put."""
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] != _FORMAT or archive.testzip():
                raise BadZipFile
            applied = [(app, name) for app, name in manifest["migrations"]]
            stored = _models_after(applied, path)
            replaced = back_up_before("restore") if is_set_up() else None
            # SQLite changes its schema only while it does not check references. They are checked after loading.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_tables()
                # Numbered in order, so each app's last is the one to reach.
                MigrationExecutor(connection).migrate(list(dict(sorted(applied)).items()))
                connection.check_constraints()  # On PostgreSQL this also defers those that migrating made immediate.
                rows = sum(_load(model, archive, manifest["tables"][model._meta.db_table]) for model in stored)
                connection.check_constraints()
                _upgrade(stored)
                forget_old_news()
    except (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, IntegrityError) as fault:
        raise refusal(Message("{file} is not a whole shopsmith backup. Nothing was changed.", file=path)) from fault
    return rows, replaced


def _is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return _MANIFEST in archive.namelist() and _FORMAT.encode() in archive.read(_MANIFEST)


@contextmanager
def _one_moment() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    # Not atomic(), which on SQLite takes the write lock and would hold up every save.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _models_after(applied: Migrations, whose: object) -> list[type[models.Model]]:
    loader = MigrationLoader(None)
    if unknown := [key for key in applied if key not in loader.graph.nodes]:
        message = Message("{what} is from a newer shopsmith ({name}). Upgrade first.", what=whose, name=unknown[0][1])
        raise refusal(message)
    stored = loader.graph.make_state(applied, real_apps=set()).apps.get_models(include_auto_created=True)
    return [model for model in stored if not model._meta.proxy and model._meta.label not in _LEFT_OUT]


def _dump(model: type[models.Model], archive: ZipFile) -> dict[str, Any]:
    fields = [field.attname for field in model._meta.concrete_fields]
    count = 0
    with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as out:
        for row in model._base_manager.order_by("pk").values_list(*fields).iterator(_ROWS_AT_ONCE):
            out.write(json.dumps(row, default=_as_text).encode() + b"\n")
            count += 1
    return {"fields": fields, "rows": count}


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _drop_tables() -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load(model: type[models.Model], archive: ZipFile, listed: dict[str, Any]) -> int:
    """In plain SQL, because saving a model would give its rows today's date."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in listed["fields"]]
    table, *columns = map(connection.ops.quote_name, [model._meta.db_table, *(str(field.column) for field in fields)])
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(fields))})"
    count = 0
    with archive.open(f"{model._meta.db_table}.jsonl") as lines, connection.cursor() as cursor:
        database = cursor.db
        cursor.execute(f"DELETE FROM {table}")  # A migration may have put rows there.
        while batch := list(islice(lines, _ROWS_AT_ONCE)):
            rows = [
                [
                    field.get_db_prep_save(_read(field, value), database)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in batch
            ]
            cursor.executemany(insert, rows)
            count += len(rows)
    if count != listed["rows"]:
        raise BadZipFile
    return count


def _read(field: "models.Field[Any, Any]", value: Any) -> Any:
    if field.attname == "match_key":
        return indexable(value)  # Version 1.0.0 kept it whole, which SQLite allows.
    return b64decode(value) if value and isinstance(field, models.BinaryField) else field.to_python(value)


def _upgrade(loaded: list[type[models.Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), loaded):
            cursor.execute(statement)
    executor = MigrationExecutor(connection)
    executor.migrate(list(executor.loader.graph.leaf_nodes()))
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(0, False, connection.alias)
