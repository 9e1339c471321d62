"""The exported files of every target. The same data gives the same bytes."""

import io
from collections.abc import Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from economy.checks import Finding, validate
from economy.export import json_data, json_schema, typescript
from economy.export.constants import constants_of
from economy.export.target import Export
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

TARGETS = (json_data, json_schema, typescript)
FILES = {file.name: file for target in TARGETS for file in target.FILES}


class ExportBlocked(Exception):
    def __init__(self, errors: Sequence[Finding]) -> None:
        super().__init__(errors[0].problem)
        self.errors = errors


@cached
def export_files(snapshot: Snapshot) -> Mapping[str, bytes]:
    """The export by file name. Raises ExportBlocked while any rule finds an error."""
    if errors := validate(snapshot).errors:
        raise ExportBlocked(errors)
    export = Export(snapshot, list(constants_of(snapshot)))
    return {name: file.write(export).encode() for name, file in FILES.items()}


def zipped(exported: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for name, content in exported.items():
            entry = ZipInfo(name)  # Dated 1980, whenever it is made.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return out.getvalue()
