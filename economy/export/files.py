"""The exported files of every target. The same data gives the same bytes."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from economy.checks import Finding, validate
from economy.export import csharp, image_list, json_data, json_schema, typescript, vectors
from economy.export.csv_tables import csv_files
from economy.export.language_files import language_files
from economy.export.target import Export, File
from economy.tables.caching import cached
from economy.tables.game_settings import CSHARP, CSV, IMAGES, JSON, TYPESCRIPT, VECTORS, targets_of
from economy.tables.snapshot import Snapshot

_JSON_FILES = (*json_data.FILES, *json_schema.FILES)
_FILES_BY_TARGET: Mapping[str, Callable[[Snapshot], Iterable[File]]] = {
    JSON: lambda _: _JSON_FILES,
    TYPESCRIPT: lambda _: (*_JSON_FILES, *typescript.FILES),
    CSHARP: lambda _: (*json_data.FILES, *csharp.FILES),
    CSV: csv_files,
    VECTORS: lambda _: (*json_data.FILES, *vectors.FILES),
    IMAGES: lambda _: image_list.FILES,
}


class ExportBlocked(Exception):
    def __init__(self, errors: Sequence[Finding]) -> None:
        super().__init__(errors[0].problem)
        self.errors = errors


def files_of(snapshot: Snapshot, targets: Sequence[str] = ()) -> Mapping[str, File]:
    """By name. Unless told otherwise, of the game's own targets."""
    wanted = targets or targets_of(snapshot)
    found = {file.name: file for name, files in _FILES_BY_TARGET.items() if name in wanted for file in files(snapshot)}
    return found | {file.name: file for file in (language_files(snapshot) if json_data.DATA_FILE in found else ())}


def export_files(snapshot: Snapshot, targets: tuple[str, ...] = ()) -> Mapping[str, bytes]:
    """The export by file name. Raises ExportBlocked while any rule finds an error."""
    if errors := validate(snapshot).errors:
        raise ExportBlocked(errors)
    return written_targets(snapshot, targets)


@cached
def written_targets(snapshot: Snapshot, targets: tuple[str, ...] = ()) -> Mapping[str, bytes]:
    """Whatever the rules find. They judge the whole game, and not the client's view of it."""
    return written_files(snapshot, files_of(snapshot, targets).values())


def written_files(snapshot: Snapshot, files: Iterable[File]) -> dict[str, bytes]:
    export = Export(snapshot)
    return {file.name: file.write(export).encode() for file in files}


def zipped(exported: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for name, content in exported.items():
            entry = ZipInfo(name)  # Dated 1980, whenever it is made.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return out.getvalue()
