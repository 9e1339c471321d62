"""The data folder, which holds the SQLite database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

# Cleared by the commands that work without a data folder or a database, before the settings are read.
is_used = True


def data_folder() -> Path:
    return Path(os.environ.get("SHOPSMITH_HOME") or user_data_path("shopsmith", appauthor=False)).expanduser().resolve()


def secret_key(home: Path) -> str:
    """Made on first use, with the folder, and readable by its owner alone."""
    path = home / "secret-key"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        if not path.read_text("utf-8"):
            path.write_text(secrets.token_urlsafe(50), "utf-8")
        return path.read_text("utf-8")
    except OSError as error:
        raise SystemExit(f"Cannot use the data folder {home}: {error.strerror}. Set SHOPSMITH_HOME.") from None
