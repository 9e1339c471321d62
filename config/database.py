"""SQLite in the data folder, or PostgreSQL by DATABASE_URL."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ


def database(url: str, home: Path, timeout: str) -> dict[str, Any]:
    """`timeout` is how many seconds PostgreSQL may stay silent."""
    if not re.fullmatch("[1-9][0-9]{0,5}", timeout):
        raise SystemExit("SHOPSMITH_DATABASE_TIMEOUT must be a whole number of seconds, such as 30.")
    chosen: dict[str, Any]
    chosen = _parsed(url) if url else {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "shopsmith.sqlite3"}
    if chosen["ENGINE"] == "django.db.backends.sqlite3":
        # Without these, concurrent saves fail with "database is locked" instead of queueing.
        chosen["OPTIONS"] = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    elif find_spec("psycopg") is None:
        raise SystemExit("PostgreSQL needs its driver. In shopsmith's folder: pip install '.[postgresql]'")
    else:
        # A database that is away must be reported before the grid gives up waiting. The driver's own limit is 130 s.
        chosen["OPTIONS"] = {"connect_timeout": min(10, int(timeout))} | chosen.get("OPTIONS", {})
        chosen |= {"ENGINE": "config.postgresql", "SILENCE_SECONDS": int(timeout)}
    return chosen | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def _parsed(url: str) -> dict[str, Any]:
    # The URL holds a password, so no message repeats it.
    wrong = SystemExit("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME, or be unset for SQLite.")
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise wrong
    try:
        parsed: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise wrong from None
    if not parsed["NAME"]:
        raise wrong
    return parsed
