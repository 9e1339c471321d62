"""Writes a command's files."""

from collections.abc import Mapping
from pathlib import Path

from economy.tables import new_uid
from shop.management.base import WrongCall


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Staged first, so that a full disk leaves the earlier files whole and a watcher never reads half of one."""
    for path in files:
        if path.is_dir():
            raise WrongCall(f"{path} is a folder, so nothing was written.")
    staged = {}
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # A pipe or a device, which must not be replaced.
                continue
            # Beside the file: on Windows it would keep a temporary folder's private permissions.
            staged[path] = path.resolve().with_name(f".shopsmith-{new_uid()}")
            staged[path].write_bytes(content)
        for path, part in staged.items():
            part.replace(path.resolve())
    except OSError as error:
        raise WrongCall(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        for part in filter(Path.exists, staged.values()):
            part.unlink()
