"""Formulas through storage, History, undo, drafts, releases and the other doors."""

import json
from html import unescape

import pytest
from django.urls import reverse

from economy.changes import Refused
from shop import history
from shop.actions.drafts import fork_draft, open_release
from shop.actions.merging import merge_draft
from shop.actions.releases import release_draft
from shop.actions.undo import redo, revert, revert_cell, undo
from shop.models import Door
from shop.snapshots import forget_all, snapshot_at
from tests.building import add, change, delete, row_of, save, stored
from tests.shop.admin.test_rows import submit

DEARER = change("constants", "base", value="7")


@pytest.fixture
def computed(draft):
    save(
        draft,
        add("constants", name="base", value="5"),
        add("formulas", table="gear_prices", column="gold", formula="tier * base"),
    )
    return draft


def gold(draft):
    """As the database has it. An override has a star."""
    forget_all()
    return [f"{row.gold}{'*' * len(row.overrides)}" for row in stored(draft).rows("gear_prices")]


def test_an_edit_and_its_results_are_one_change_set_with_one_undo(computed, designer):
    save(computed, change("gear_prices", 2, gold=11), author=designer)
    saved = save(computed, DEARER, author=designer)
    assert gold(computed) == ["7", "11*", "21"]
    assert history.headline(stored(computed), saved) == "Constants › base › Value: 5 → 7, and 2 rows that follow"
    undo(computed, author=designer, door=Door.GRID)
    assert gold(computed) == ["5", "11*", "15"]
    undo(computed, author=designer, door=Door.GRID)
    assert gold(computed) == ["5", "10", "15"]
    redo(computed, author=designer, door=Door.GRID)
    assert gold(computed) == ["5", "11*", "15"]
    assert [row.gold for row in snapshot_at(computed, saved.revision).rows("gear_prices")] == [7, 11, 21]


def test_a_revert_knows_which_cells_were_computed_then(computed, designer):
    saved = save(computed, DEARER)
    save(computed, change("gear_prices", 1, gold=6), change("constants", "base", name="unit"))
    save(computed, delete("formulas", ("gear_prices", "gold")))
    revert(computed, saved, author=designer)
    assert (row_of(stored(computed), "constants", "unit").value, gold(computed)) == ("5", ["6", "14", "21"])


def test_history_says_which_edit_moved_a_cell(computed, signed_in, designer):
    saved = save(computed, DEARER, change("items", "rope.silk", weight=9))
    save(computed, change("gear_prices", 1, gold=6))
    save(computed, change("gear_prices", 1, gold=""))
    cell = {"row": row_of(stored(computed), "gear_prices", 1).uid, "column": "gold"}
    for url in (
        computed.url("history", table="gear_prices", **cell),
        computed.url("table_cell", "gear_prices", **cell),
    ):
        page = " ".join(unescape(signed_in.get(url).text).split())
        assert "Moved by: Constants › base › Value: 5 → 7</small>" in page
        assert "Overrides the formula" in page and "Follows the formula again" in page
    lines = signed_in.get(computed.url("change_set", saved.revision)).context["entry"].lines
    assert [line.reverts_alone for line in lines] == [True, True, False, False, False]
    with pytest.raises(Refused, match="only be reverted with the rest"):
        revert_cell(computed, saved.changes.get(uid=cell["row"]), "gold", author=designer)


def test_two_drafts_that_changed_different_inputs_merge_and_the_merge_is_undone(computed, designer):
    fork = fork_draft(computed, "sale", author=designer)
    save(fork, change("formulas", ("gear_prices", "gold"), formula="base * tier + 1"), change("gear_prices", 3, gold=2))
    save(computed, change("constants", "base", name="unit", value="7"))
    merge_draft(fork, computed, author=designer)
    assert gold(computed) == ["8", "15", "2*"]
    undo(computed, author=designer, door=Door.GRID)
    assert gold(computed) == ["7", "14", "21"]
    merge_draft(fork, computed, author=designer)
    merge_draft(computed, fork, author=designer)
    assert gold(fork) == gold(computed) == ["8", "15", "2*"]


def test_a_failed_result_is_an_error_on_its_cell_that_blocks_a_release(computed, command):
    save(computed, change("formulas", ("gear_prices", "gold"), formula="3 / (tier - 1)"))
    found = [each for each in command("validate", "--json").json["findings"] if each["code"] == "formula-error"]
    assert [(each["severity"], each["key"], each["column"]) for each in found] == [
        ("error", "1", "gold"),
        ("error", "3", "gold"),
    ]
    assert "divides by zero" in found[0]["message"] and "ROUND" in found[1]["message"]
    refused = command("release", "--note", "Tuned")
    assert refused.code and "formula-error" in refused.out and not computed.game.releases.exists()


def test_a_release_opens_again_with_its_formulas_and_overrides(computed, publisher):
    save(computed, change("gear_prices", 2, gold=11))
    release = release_draft(computed, author=publisher)
    save(computed, DEARER)
    hotfix = open_release(release, "hotfix", author=publisher)
    save(hotfix, change("gear_prices", 2, gold=""), change("gear_prices", 3, gold=1))
    assert gold(hotfix) == ["5", "10", "1*"]
    merge_draft(hotfix, computed, author=publisher)
    assert gold(computed) == ["7", "14", "1*"]


def test_the_admin_neither_overrides_by_a_default_nor_runs_a_formula_as_markup(draft, signed_in):
    save(
        draft,
        add("formulas", table="items", column="weight", formula='tier * LEN("<b>")'),
        add("formulas", table="items", column="shop_pool", formula="tier = 2"),
    )
    url = reverse("admin:shop_itemdef_add", args=[draft.pk])
    page = signed_in.get(url)
    assert "LEN(&quot;&lt;b&gt;&quot;)" in page.text
    submit(signed_in, url, page, id="new.axe", name="Axe", category="weapon", tier="2")
    row = row_of(stored(draft), "items", "new.axe")
    assert (row.weight, row.shop_pool, row.overrides) == (6, True, ())


def test_a_bulk_change_tells_that_it_would_override(computed, signed_in):
    selection = json.dumps({"rows": stored(computed).rows("gear_prices").uids, "columns": ["gold"]})
    asked = {"selection": selection, "operation": "set", "amount": "10"}
    assert "2 cells would no longer follow" in signed_in.post(computed.url("table_bulk", "gear_prices"), asked).text
