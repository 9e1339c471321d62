import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from economy.modules.calendar.tables import EVENT_CHANGES
from shop.actions.importing import origin_of
from shop.management.base import DraftCommand, WrongCall
from shop.management.output import write_whole
from shop.management.tables import find_table, format_of
from shop.management.times import AskedTime, add_time_arguments
from shop.models import Draft
from shop.sheets.exporting import TABLE_FORMATS, table_file, table_records
from shop.sheets.resources import TableResource
from shop.snapshots import snapshot_of

_FORMATS = (*TABLE_FORMATS, "json")


class Command(DraftCommand):
    help = "Writes one table as CSV, TSV, XLSX or JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table")
        super().add_arguments(parser)
        parser.add_argument("--format", choices=_FORMATS, help="default: as --out ends, else csv")
        parser.add_argument("--out", metavar="FILE", help="default: standard output")
        add_time_arguments(parser)

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot = snapshot_of(draft)
        table = find_table(snapshot, options["table"])
        then = AskedTime.of(options).game(snapshot)
        # The game at a time has spent its changes, but they are the same at every time.
        snapshot = snapshot if table.name == EVENT_CHANGES.name else then
        out, file_format = options["out"], format_of(options["format"], options["out"], _FORMATS)
        records = table_records(table, snapshot[table])
        if out is None and (options["json"] or file_format == "json"):
            self.report(records, json.dumps(records, indent=2))
            return
        if out is None and file_format == "xlsx":
            raise WrongCall("A workbook needs a file: add --out FILE.")
        if file_format == "json":
            content = (json.dumps(records, indent=2, ensure_ascii=False) + "\n").encode()
        else:
            content = table_file(TableResource(snapshot, table.name, origin_of(draft)), file_format)
        if out is not None:
            write_whole({Path(out): content})
            self.report(records, f"Wrote {out}. Rows: {len(records):,}.")
        elif buffer := getattr(self.stdout, "buffer", None):
            buffer.write(content)  # As bytes, or the console's own encoding and line ends would be applied.
        else:
            self.stdout.write(content.decode())
