"""The folder that an export is written to. It knows which of its files an earlier export wrote."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from economy.export import DATA_FILE, typescript
from economy.export.csharp.package import PACKAGE_NAME
from economy.export.json_schema import SCHEMA_FILE
from economy.export.typescript.sources import HEADER
from shop.management.base import WrongCall
from shop.management.output import write_whole

LIST_FILE = ".shopsmith-files.json"
_PACKAGE = "package.json"
# 1.0.0 kept no list, so its files are known by how they start. A folder with only these still needs none.
_KNOWN_STARTS = {
    DATA_FILE: '{"formatVersion":',
    SCHEMA_FILE: '{"$schema":"https://json-schema.org/draft/2020-12/schema","title":"shop-data.json"',
    **{file.name: "".join(HEADER.split()) for file in typescript.FILES},
}


@dataclass(frozen=True)
class Differences:
    missing: list[str]
    changed: list[str]
    # An earlier export wrote these, and this one does not.
    left_over: list[str]

    def __bool__(self) -> bool:
        return bool(self.missing or self.changed or self.left_over)


def differences(folder: Path, files: Mapping[str, bytes]) -> Differences:
    present = {name: folder / name for name in files if (folder / name).is_file()}
    by_folded_name = {name.casefold(): path for name, path in present.items()}

    def is_replaced(name: str) -> bool:
        """Where names ignore case, Heroes.csv is still the file that is now written as heroes.csv."""
        twin = by_folded_name.get(name.casefold())
        return name in files or (twin is not None and twin.samefile(folder / name))

    return Differences(
        [name for name in files if name not in present],
        [name for name, path in present.items() if path.read_bytes() != files[name]],
        sorted(name for name in set(_written_earlier(folder)) if not is_replaced(name)),
    )


def write_export(folder: Path, files: Mapping[str, bytes]) -> Differences:
    """All of it or nothing. A file that is right already keeps its date, so that no editor imports it again."""
    found = differences(folder, files)
    is_unlisted = _PACKAGE in found.changed and _PACKAGE not in _listed(folder)
    if is_unlisted and PACKAGE_NAME.encode() not in (folder / _PACKAGE).read_bytes():
        raise WrongCall(f"{folder / _PACKAGE} is the game's own, and would be replaced. Export to a folder of its own.")
    wanted: dict[Path, bytes | None] = {folder / name: files[name] for name in (*found.missing, *found.changed)}
    wanted |= dict.fromkeys(folder / name for name in found.left_over)
    listed, list_file = sorted(files.keys() - _KNOWN_STARTS.keys()), folder / LIST_FILE
    if listed != _listed(folder):
        text = json.dumps(listed, ensure_ascii=False, indent=2) + "\n"
        wanted[list_file] = text.encode() if listed else None
    made: list[Path] = []
    try:
        for parent in sorted({folder, *(parent for path in wanted for parent in path.parents)}):
            if not parent.is_dir():
                parent.mkdir()
                made.append(parent)
        write_whole(wanted)
    except BaseException:
        _remove_if_empty(made)
        raise
    _remove_if_empty([folder / parent for name in found.left_over for parent in PurePosixPath(name).parents[:-1]])
    return found


def _written_earlier(folder: Path) -> Iterator[str]:
    for name in _listed(folder):
        # The list is in the game's repository, where anyone may have edited it.
        if _stays_within(folder, name) and (folder / name).is_file():
            yield name
    for name, start in _KNOWN_STARTS.items():
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                if b"".join(file.read(300).split()).startswith(start.encode()):
                    yield name


def _listed(folder: Path) -> list[str]:
    path = folder / LIST_FILE
    if not path.is_file():
        return []
    with suppress(ValueError, RecursionError):
        names = json.loads(path.read_bytes())
        if isinstance(names, list) and all(isinstance(name, str) and "\0" not in name for name in names):
            return names
    raise WrongCall(f"{path} should list the files of the last export, and is damaged. Mend or delete it.")


def _stays_within(folder: Path, name: str) -> bool:
    return not PureWindowsPath(name).anchor and (folder / name).parent.resolve().is_relative_to(folder.resolve())


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
