"""What `pull` is sent: enough for the same files, and nothing that the export keeps back."""

import json

import pytest

from economy.export import data_hash, files_of
from economy.export.files import written_files
from economy.export.served_definitions import FromLaterVersion, read_definitions, write_definitions
from economy.modules import built_in_schema
from economy.tables.game_settings import EXPORT_TARGETS
from shop.samples import SAMPLES
from tests.building import add, change, edited, sample_snapshot
from tests.economy.export.test_own_tables import heroes, shaped, with_tables
from tests.odd_data import odd_snapshot
from tests.own_tables import own_table, refers_to

HIDDEN = {"designers_only": True}


def every_file(snapshot):
    return written_files(snapshot, files_of(snapshot, tuple(EXPORT_TARGETS)).values())


def sent(snapshot):
    return json.loads(write_definitions(snapshot, data_hash(snapshot)))


def as_pulled(snapshot):
    return read_definitions(built_in_schema(), sent(snapshot)).snapshot


def with_secrets():
    return with_tables(
        own_table("plans", {"id": "text", "secret_plan": "text"}, [("p", "SECRET"), ("SECRET", "")], **HIDDEN),
        own_table("secret_table", {"id": "text"}, [("SECRET",)], **HIDDEN),
        own_table(
            "bosses",
            {"id": "text", "plan": refers_to("plans"), "secret_memo": {"type": "text", **HIDDEN}},
            [("z", "p", "SECRET"), ("a", None, "SECRET")],
        ),
        own_table(
            "phases",
            {"boss": refers_to("bosses"), "n": {"type": "text", "help": "SECRET", **HIDDEN}},
            [("z", "SECRET 1"), ("z", "SECRET 2")],
            key=("boss", "n"),
        ),
        base=edited(
            sample_snapshot(),
            add("constants", name="secret_rate", value="7"),
            add("custom_columns", name="secret_cost", type="text", **HIDDEN),
            change("items", "bow.basic", note="SECRET", secret_cost="SECRET"),
        ),
    )


def with_items_off():
    goods = own_table("goods", {"id": "text", "item": refers_to("items")}, [("a",)])
    off = (add("modules", module=name, on=False) for name in ("shop", "items"))
    return with_tables(goods, base=edited(sample_snapshot(), *off))


GAMES = {
    **{name: lambda name=name: sample_snapshot(name) for name in SAMPLES},
    "odd": odd_snapshot,
    "secrets": with_secrets,
    "items off": with_items_off,
    "nested": lambda: shaped(shaped(heroes(), "heroes", "by_key"), "hero_skills", "nested", parent="heroes"),
    "nested by a hidden key": lambda: edited(
        shaped(heroes(), "hero_skills", "nested", parent="heroes"), change("own_columns", ("heroes", "id"), **HIDDEN)
    ),
}


@pytest.mark.parametrize("game", GAMES)
def test_it_gives_the_same_bytes_for_every_target(game):
    snapshot = GAMES[game]()
    assert every_file(as_pulled(snapshot)) == every_file(snapshot)


def test_it_holds_nothing_that_stays_with_the_team():
    document = sent(with_secrets())
    assert "secret" not in json.dumps(document).lower()
    assert document["tables"].keys().isdisjoint({"formulas", "constants", "personas", "targets"})


def test_what_a_later_version_has_added_is_refused():
    document = sent(heroes())
    with pytest.raises(FromLaterVersion, match="the table pets"):
        read_definitions(built_in_schema(), document | {"tables": {"pets": {"fields": [], "rows": []}}})
    document["tables"]["own_tables"]["fields"][-1] = "colour"
    with pytest.raises(FromLaterVersion, match=r"own_tables\.colour"):
        read_definitions(built_in_schema(), document)
