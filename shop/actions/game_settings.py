from economy.changes import Add, Delete, Edit, Update
from economy.tables.game_settings import GAME_SETTINGS
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import Author
from shop.models import ChangeSet, Door, Draft


def set_game_setting(draft: Draft, name: str, value: str | None, *, author: Author) -> ChangeSet | None:
    """None goes back to the default."""
    with locked(draft) as snapshot:
        row = snapshot[GAME_SETTINGS].find(name)
        edits: list[Edit]
        if value is None:
            edits = [Delete(GAME_SETTINGS.name, row.uid)] if row else []
        elif row:
            edits = [Update(GAME_SETTINGS.name, row.uid, {"value": value})]
        else:
            edits = [Add(GAME_SETTINGS.name, {"name": name, "value": value})]
        return apply_edits(draft, edits, author=author, door=Door.PAGE)
