from economy.changes import Add, Delete, Edit, Update
from economy.tables.module import MODULE_SWITCHES
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import Author
from shop.models import ChangeSet, Door, Draft


def switch_module(draft: Draft, name: str, on: bool, *, author: Author) -> ChangeSet | None:
    """Switching off hides the module's rows and keeps them."""
    with locked(draft) as snapshot:
        row = snapshot[MODULE_SWITCHES].find(name)
        edits: list[Edit]
        if on == snapshot.schema.modules[name].on_by_default:
            edits = [Delete(MODULE_SWITCHES.name, row.uid)] if row else []
        elif row:
            edits = [Update(MODULE_SWITCHES.name, row.uid, {"on": on})]
        else:
            edits = [Add(MODULE_SWITCHES.name, {"module": name, "on": on})]
        return apply_edits(draft, edits, author=author, door=Door.PAGE)


def switch_defaults_off(draft: Draft, *, author: Author) -> ChangeSet | None:
    """For a game that begins with tables of its own, unless somebody has already chosen its modules."""
    with locked(draft) as snapshot:
        if snapshot[MODULE_SWITCHES]:
            return None
        names = (name for name, module in snapshot.schema.switchable.items() if module.on_by_default)
        edits = [Add(MODULE_SWITCHES.name, {"module": name, "on": False}) for name in names]
        return apply_edits(draft, edits, author=author, door=Door.PAGE)
