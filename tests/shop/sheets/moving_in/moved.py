"""What the reader makes of a few files, without a database."""

from economy.export import export_files
from shop.actions.importing import propose_game
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposing import propose
from tests.own_tables import cells
from tests.shop.sheets.files import zip_of


class Moved:
    """Into a new game, or `into` a snapshot. `files` is by path, or one text for `t.csv`."""

    def __init__(self, files, into=None, /, *, given=None, encoding=None, new_tables=True, **options):
        book = open_book("game.zip", zip_of(files if isinstance(files, dict) else {"t.csv": files}), encoding)
        options = ImportOptions(WHOLE_GAME, new_tables=new_tables, new_table_corrections=given or {}, **options)
        self.proposal = propose_game(book, options) if into is None else propose(book, into, options)
        self.plan = self.proposal.plan()
        self.places = [(problem.table, problem.row, problem.column) for problem in self.proposal.problems]
        self.messages = " ".join(str(problem.message) for problem in self.proposal.problems)

    @property
    def after(self):
        assert self.plan, self.messages
        return self.plan.after

    @property
    def table(self):
        return self.proposal.new_tables[0]

    @property
    def remarks(self):
        notes = [note for part in self.proposal.parts for note in part.notes]
        return " ".join(map(str, [*notes, *(note for table in self.proposal.new_tables for note in table.remarks)]))

    def types(self, table="t"):
        return [column.type.called.value for column in self.after.tables[table].data_columns]

    def key(self, table="t"):
        return [column.name for column in self.after.tables[table].key_columns]

    def references(self, table):
        return {column.name: column.refers_to for column in self.after.tables[table].columns if column.refers_to}

    def rows(self, table="t"):
        return cells(self.after, table)

    def written(self, title="t"):
        return export_files(self.after, ("csv",))[f"{title}.csv"].decode()
