"""Which changes need a new build of the game."""

import pytest

from economy.export.files import written_targets
from economy.export.type_changes import type_changes
from tests.building import add, change, delete, edited, sample_snapshot
from tests.economy.export.test_own_tables import heroes


def game():
    return edited(heroes(), add("own_columns", table="heroes", name="role", type="choice", choices=["tank", "mage"]))


def column(name, /, **values):
    return change("own_columns", ("heroes", name), **values)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (change("heroes", "ari", hp=5), []),
        (add("heroes", id="cy"), []),
        (change("heroes", "ari", rivals="nobody"), []),
        (column("hp", minimum=1, maximum=999), []),
        (add("checks", id="sturdy", table="heroes", condition="hp > 0"), []),
        (add("own_columns", table="heroes", name="memo", type="text", designers_only=True), []),
        (add("own_columns", table="heroes", name="max_mp", type="whole"), ["HEROES now has maxMp."]),
        (column("hp", name="life"), ["!HEROES no longer has hp.", "HEROES now has life."]),
        (column("hp", type="decimal"), ["!HEROES.hp has another type: whole number or null → decimal number or null."]),
        (column("hp", required=True), ["!HEROES.hp has another type: whole number or null → whole number."]),
        (
            column("role", choices=["tank", "bard"]),
            ["!HEROES.role can no longer be mage.", "HEROES.role can now be bard."],
        ),
        (change("own_tables", "tips", name="hints"), ["!Gone from the export: TIPS.", "New in the export: HINTS."]),
        (delete("own_tables", "tips"), ["!Gone from the export: TIPS."]),
        (change("own_tables", "heroes", shape="by_key"), ["!HEROES has another shape: An object by key."]),
        (
            change("own_tables", "hero_skills", shape="nested", parent="heroes"),
            ["!Gone from the export: HERO_SKILLS.", "New in the export: HEROES.heroSkills."],
        ),
        (
            change("own_columns", ("hero_skills", "skill"), key_position=3),
            [
                "!HERO_SKILLS is looked up by another key: hero, slot, skill.",
                "!HERO_SKILLS.skill has another type: whole number that refers to skills or null → "
                "whole number that refers to skills.",
            ],
        ),
        (change("modules", "currencies", on=True), ["New in the export: CURRENCIES."]),
    ],
)
def test_it_warns_exactly_when_the_csharp_classes_change(step, said):
    after = edited(game(), step)
    assert ["!" * each.breaks + str(each.sentence) for each in type_changes(game(), after)] == said
    old, new = (written_targets(each, ("csharp",))["ShopData.cs"] for each in (game(), after))
    assert (old != new) == bool(said)


def test_a_server_only_mark_changes_the_clients_types():
    (found,) = type_changes(game(), edited(game(), column("hp", server_only=True)))
    assert (str(found.sentence), found.breaks) == ("For the client: HEROES no longer has hp.", True)


def test_one_large_number_changes_its_columns_type():
    before = sample_snapshot("general-store")
    after = edited(before, change("merchant_offers", next(iter(before.rows("merchant_offers"))).id, price=10**30))
    first = type_changes(before, after)[0]
    assert str(first.sentence) == "MERCHANT_OFFERS.price has another type: whole number → digits in a string."
