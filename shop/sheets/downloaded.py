"""What a downloaded workbook's cells are compared with, to tell what has been changed in it."""

from dataclasses import dataclass, field, replace

from economy.changes.diff import replay_cells
from economy.changes.renaming import with_table_names_of
from economy.changes.reshaping import Reshaping, reshape_rows
from economy.tables.columns import Column
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row
from shop.sheets.options import Corrections
from shop.sheets.past import Past


@dataclass(frozen=True)
class Download:
    """One table. Custom columns go by their present names."""

    exported: Rows[Row]
    # With what the importer has brought in from this download: what the file said the last time.
    last_read: Rows[Row]
    # With what they have brought in from any workbook. No value in here can conflict with them.
    own: Rows[Row]
    # The custom columns that have been renamed since, from old name to new, and those that have been deleted.
    renamed: dict[str, str] = field(default_factory=dict)
    deleted: list[Column] = field(default_factory=list)

    def following_renames(self, corrections: Corrections) -> Corrections:
        chosen = {title for title, _ in corrections.columns} | corrections.new_columns.keys()
        mapped = [(old, name) for old, name in self.renamed.items() if old not in chosen]
        return replace(corrections, columns=[*corrections.columns, *mapped])


def download_of(table: str, exported: Snapshot, past: Past, now: Snapshot) -> Download:
    renamed, deleted = {}, []
    # The table itself may have been renamed since.
    exported = with_table_names_of(now, exported)
    if (definitions := now.schema.column_definitions(table)) and table in exported.tables:
        # A column that an import made of one of the file's headers belongs to the file too.
        made = (change for change in past.same_download if change.table == definitions.name and not change.before)
        exported = replay_cells(exported, made)
        old, successors = exported.tables[table].column_by_name, Reshaping(exported, now).columns(table)
        deleted = [old[was] for was, new in successors.items() if new is None]
        renamed = {was: new.name for was, new in successors.items() if new and new.name != was}
        rows = {row.uid: replace(row, name=name) for was, name in renamed.items() if (row := old[was].definition)}
        exported = reshape_rows(exported, exported.with_rows({definitions.name: rows}))
    last_read, own = (
        replay_cells(exported, (change for change in changes if change.table == table)).rows(table)
        for changes in (past.same_download, past.own_imports)
    )
    return Download(exported.rows(table), last_read, own, renamed, deleted)
