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
