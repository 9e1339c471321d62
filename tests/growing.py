"""A game with every module on, which grows in every way that a real one does. New tables grow by themselves."""

from contextlib import suppress

from django.contrib.auth.models import User

from economy.changes import Add, Refused, plan_edits
from economy.maths.graphs import reached_from
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from shop.actions.edit import apply_edits
from shop.models import Change, ChangeSet, Comment, Door, Draft, Intake, Membership, Move, Release, Role
from shop.samples import SAMPLES
from tests.building import MODULES, sample_snapshot, stored
from tests.databases import sample_draft
from tests.own_tables import hero_edits
from tests.shop.shipping.steps import fork, go_live

# Pages lay their figures out along these, and show them whole.
_AXES = ("floor_weights", "tiers", "wallet_ladder")
# Each multiplies the work on the odds, or takes a simulation. Half as many still fill a page, outside the admin.
COSTLY = ("biomes", "personas", "targets")


def whole_game():
    """The main draft, with all samples' rows and own tables. The academy alone is live, and `try` is a fork of it."""
    main = sample_draft("academy")
    go_live(main)
    fork(main)
    _save(main, [Add(MODULE_SWITCHES.name, {"module": name, "on": True}) for name in MODULES])
    for sample in map(sample_snapshot, SAMPLES):
        tables = [table for table in sample.active_tables.values() if _holds_game_data(table)]
        # They name rows of tables that an earlier sample may have filled.
        tables = [table for table in tables if table.name != "event_changes"]
        empty = [table for table in tables if not stored(main)[table]]
        wanted = [table for table in tables if table in empty or table.name in _named_by(sample, empty)]
        rows = [(table, row) for table in wanted for row in sample[table]]
        new = [(table, row) for table, row in rows if table.key_of(row) not in stored(main)[table].by_key]
        _save(main, [Add(table.name, table.data_of(row)) for table, row in new])
    sale = {"event": "weapon_sale", "table": "gold_prices", "column": "price", "how": "percent", "value": "80"}
    _save(main, [*hero_edits(), Add("event_changes", {**sale, "key": "dagger.basic"})])
    return main


def grow(main, numbers):
    """For each number: rows in every table, with their findings and conflicts, and one of everything else."""
    other = main.game.drafts.get(name="try")
    _save(main, _more_rows(stored(main), numbers))
    _save(other, [Add("items", {"id": _name(number), "category": "armor", "name": "Theirs"}) for number in numbers])
    users = User.objects.bulk_create(User(username=_name(number)) for number in numbers)
    Membership.objects.bulk_create(Membership(game=main.game, user=user, role=Role.DESIGNER) for user in users)
    Comment.objects.bulk_create(Comment(draft=main, revision=1, text="Why?", author=user) for user in users)
    _copies(Move, [{} for _ in numbers])
    _copies(Release, [{"number": 100 + number} for number in numbers])
    # Forks without rows of their own, which would take most of the time. Their snapshot stands in for them.
    forks = _copies(Draft, [{"name": _name(number), "stamp": other.stamp} for number in numbers], other)
    _copies(Intake, [{"draft_id": each.pk} for each in forks])
    _copies(ChangeSet, [{"draft_id": each.pk, "author_name": each.name} for each in forks])
    later = [{"revision": main.revision + 1 + at, "author_name": user.username} for at, user in enumerate(users)]
    last = main.change_sets.first()
    _copies(Change, [{"change_set_id": each.pk} for each in _copies(ChangeSet, later, last)], last.changes.first())
    Draft.objects.filter(pk=main.pk).update(revision=later[-1]["revision"])


def _holds_game_data(table):
    return table.module != ALWAYS and not table.defines and not table.permanent_rows


def _named_by(sample, tables):
    """Also through other tables."""
    naming = {name: [column.refers_to for column in table.reference_columns] for name, table in sample.tables.items()}
    return reached_from(naming, [table.name for table in tables])


def _name(number):
    return f"z{number:04}"


def _save(draft, edits):
    apply_edits(draft, edits, author=None, door=Door.GRID)


def _copies(model, changes, original=None):
    original = original or model.objects.order_by("pk").first()
    values = {field.attname: getattr(original, field.attname) for field in model._meta.fields if not field.primary_key}
    return model.objects.bulk_create(model(**values | change) for change in changes)


def _more_rows(snapshot, numbers):
    """Copies of a row, along each part of its key. So there are many loot tables, and one with many entries."""
    edits = []
    growing = [each for each in snapshot.active_tables.values() if each.own or _holds_game_data(each)]
    for table in (each for each in growing if each.name not in _AXES):
        step = 2 if table.name in COSTLY else 1
        for row in sorted(snapshot[table], key=lambda row: not getattr(row, "item", None))[:1]:
            for column in (column for column in table.key_columns if not column.choices):
                copies = [Add(table.name, _copy(table, row, column, number)) for number in numbers[::step]]
                with suppress(Refused):  # Such as a second target of one kind.
                    snapshot = plan_edits(snapshot, copies).after
                    edits += copies
    return edits


def _copy(table, row, varied, number):
    values = table.data_of(row) | {"source": "placeholder"}
    values |= {column.name: _name(number) for column in table.columns if column.refers_to == "items" and column.of(row)}
    return values | {varied.name: 100 + number if varied.numeric else _name(number)}
