"""One model for each table that the modules declare, with a field for each of its columns."""

from economy.modules import built_in_schema
from economy.modules.items.tables import ITEMS
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS, warning_titles
from shop.models.rows import StoredRow, stores


@stores(ITEMS)
class ItemDef(StoredRow): ...


@stores(ACCEPTED_WARNINGS)
class AcceptedWarning(StoredRow):
    def __str__(self) -> str:
        name = super().__str__()
        return str(warning_titles(built_in_schema()).get(name.partition(" ")[0], name))


# Every other model is named as its table's row type is. So renaming one takes a migration, and moves an Admin page.
for table in built_in_schema().tables.values():
    if table.name not in (ITEMS.name, ACCEPTED_WARNINGS.name):
        stores(table)(type(table.row_type.__name__, (StoredRow,), {"__module__": __name__}))
