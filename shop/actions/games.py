from django.db import IntegrityError, transaction

from economy.changes import Add, plan_edits
from economy.modules import built_in_schema
from economy.tables.snapshot import Snapshot
from shop import snapshots
from shop.actions.channels import create_channel
from shop.actions.edit import apply_edits
from shop.actions.permissions import Author, require_game_creator
from shop.models import MAIN_DRAFT, PRODUCTION, STAGING, Door, Draft, Game, Role
from shop.site_schema import site_schema


@transaction.atomic
def create_game(slug: str, name: str, *, author: Author) -> Draft:
    """A game whose draft `main` holds only the rows that always exist. Raises ValidationError for a bad name."""
    require_game_creator(author)
    game = Game(slug=slug, name=name)
    game.full_clean()
    try:
        with transaction.atomic():
            game.save()
    except IntegrityError:
        game.validate_unique()  # PostgreSQL hides a colleague's new game until all of its rows are in.
        raise
    if author:
        game.memberships.update_or_create(user=author, defaults={"role": Role.ADMIN})
    draft = Draft.objects.create(game=game, name=MAIN_DRAFT)
    snapshots.remember(draft, Snapshot.of(site_schema()))  # Spares reading every table, only to find it empty.
    apply_edits(draft, _permanent_rows(), author=None, door=Door.SETUP)
    create_channel(game, STAGING, author=author, follows=draft)
    create_channel(game, PRODUCTION, author=None)
    return draft


def blank_game() -> Snapshot:
    """What `create_game` makes, for a preview. Its uids are fixed, so that two previews can be compared."""
    edits = [Add(each.table, each.values, str(number)) for number, each in enumerate(_permanent_rows())]
    return plan_edits(Snapshot.of(site_schema()), edits).after


def _permanent_rows() -> list[Add]:
    return [Add(table.name, values) for table in built_in_schema().tables.values() for values in table.permanent_rows]
