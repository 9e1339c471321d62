"""Writes a command's files."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from economy.tables import new_uid
from shop.management.base import WrongCall


def write_whole(files: Mapping[Path, bytes | None]) -> None:
    """Staged first, so that a full disk leaves the earlier files whole and a watcher never reads half of one.

    None removes a file. If one cannot be replaced, as when another program holds it open, the others are put back.
    """
    for path in files:
        if path.is_dir():
            raise WrongCall(f"{path} is a folder, so nothing was written.")
    staged: dict[Path, Path | None] = {}
    replaced: dict[Path, bytes | None] = {}
    try:
        for path, content in files.items():
            if content is None:
                staged[path] = None
            elif path.exists() and not path.is_file():
                path.write_bytes(content)  # A pipe or a device, which must not be replaced.
            else:
                # Beside the file: on Windows it would keep a temporary folder's private permissions.
                staged[path] = new = path.resolve().with_name(f".shopsmith-{new_uid()}")
                new.write_bytes(content)
        for path, part in staged.items():
            earlier = path.read_bytes() if len(staged) > 1 and path.exists() else None
            if part:
                part.replace(path.resolve())
            else:
                path.unlink()
            replaced[path] = earlier
    except OSError as error:
        _put_back(replaced)
        raise WrongCall(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        for part in staged.values():
            if part and part.exists():
                part.unlink()


def _put_back(earlier: Mapping[Path, bytes | None]) -> None:
    for path, content in earlier.items():
        with suppress(OSError):
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content)
