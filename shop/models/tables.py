"""One model for each table that the modules declare, with a field for each of its columns."""

from economy.modules import built_in_schema
from economy.modules.items.tables import ITEMS
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.rule_codes import rule_codes
from shop.models.rows import StoredRow, stores


@stores(ITEMS)
class ItemDef(StoredRow): ...


@stores(ACCEPTED_WARNINGS)
class AcceptedWarning(StoredRow):
    def __str__(self) -> str:
        name = super().__str__()
        rule = rule_codes(built_in_schema()).get(name.partition(" ")[0])
        return str(rule.title) if rule else name


# Every other model is named as its table's row type is. So renaming one takes a migration, and moves an Admin page.
for table in built_in_schema().tables.values():
    if table.name not in (ITEMS.name, ACCEPTED_WARNINGS.name):
        stores(table)(type(table.row_type.__name__, (StoredRow,), {"__module__": __name__}))
