"""Custom columns: added, changed and deleted with their effect shown first."""

import pytest

from economy.checks.validation import validate
from economy.export import export_files
from shop.actions.edit import apply_edits
from shop.actions.undo import undo
from shop.models import Door
from tests.building import add, change, delete, edited, row_of, save, stored
from tests.own_tables import hero_edits
from tests.shop.admin.test_rows import FormValues

KEYS = ("bow.basic", "dagger.basic", "ring.basic")


@pytest.fixture
def url(draft):
    save(draft, add("custom_columns", name="atk", type="text"))
    save(draft, *(change("items", key, atk=text) for key, text in zip(KEYS, ("7", "1,200", "high"), strict=True)))
    return draft.url("custom_column", uid=row_of(stored(draft), "custom_columns", "atk").uid)


def extras(draft):
    return [row_of(stored(draft), "items", key).extra for key in KEYS]


def look_then_save(client, url, fields):
    shown = client.post(url, fields).context["change"]
    return client.post(url, {**fields, "save": "1", "fingerprint": shown.fingerprint})


def test_a_new_column_stands_in_the_grid_the_history_the_files_and_the_export(signed_in, draft):
    fields = {"name": "attack_power", "label": "공격력", "type": "whole", "maximum": "99", "save": "1"}
    assert signed_in.post(draft.url("custom_column"), fields).status_code == 302
    change_set = save(draft, change("items", "bow.basic", attack_power="12"))
    assert "공격력" in signed_in.get(draft.url("table", "items") + "rows/").text
    assert "공격력" in signed_in.get(draft.url("change_set", change_set.revision)).text
    assert "description,attack_power,source" in signed_in.get(draft.url("export_table", "items")).text
    assert b"readonly attackPower: number | null;" in export_files(stored(draft))["shop-data.ts"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": "Shop_Pool"}, "built-in column"),
        ({"name": "a b"}, "not an id"),
        ({"name": "ATK"}, "already has"),
        ({"type": "choice"}, "needs its choices"),
        ({"type": "choice", "choices": "A, A"}, "stands twice"),
        ({"minimum": "5", "maximum": "1"}, "below the minimum"),
        ({"required": "TRUE"}, "Rows that do not fit"),
        ({"required": "TRUE", "replace_unfit": "on", "replacement": "x"}, "not a number"),
    ],
)
def test_a_bad_definition_is_named_and_not_saved(signed_in, draft, url, fields, said):
    before = stored(draft)
    page = signed_in.post(draft.url("custom_column"), {"name": "new", "type": "whole", "save": "1", **fields})
    assert said in page.text
    assert stored(draft) is before


def test_a_required_column_is_added_with_one_value_for_all(signed_in, draft):
    fields = {"name": "atk", "type": "whole", "required": "TRUE", "replace_unfit": "on", "replacement": "1"}
    look_then_save(signed_in, draft.url("custom_column"), fields)
    assert extras(draft) == [{"atk": 1}] * 3


def test_changing_the_type_shows_what_would_not_convert(signed_in, draft, url, designer):
    before, fields = stored(draft), {"name": "atk", "type": "whole"}
    assert "ring.basic: “high” is not a number." in signed_in.post(url, {**fields, "save": "1"}).text
    fields["replace_unfit"] = "on"
    unseen = signed_in.post(url, {**fields, "save": "1"})
    assert [each[1:] for each in unseen.context["change"].converted] == [("1,200", "1200"), ("high", "")]
    assert "Novice Dagger (dagger.basic)" in unseen.text
    assert stored(draft) is before
    look_then_save(signed_in, url, fields)
    assert extras(draft) == [{"atk": 7}, {"atk": 1200}, {}]
    undo(draft, author=designer, door=Door.PAGE)
    assert stored(draft) == before


def test_a_rename_keeps_the_values_and_deleting_shows_them_first(signed_in, draft, url):
    signed_in.post(url, {"name": "attack", "type": "text", "save": "1"})
    assert extras(draft)[0] == {"attack": "7"}
    assert len(signed_in.post(url, {"delete": "on", "save": "1"}).context["change"].converted) == 3
    look_then_save(signed_in, url, {"delete": "on"})
    assert extras(draft) == [{}, {}, {}]
    assert signed_in.get(url).status_code == 404


def test_a_colleagues_change_to_the_definition_is_not_overwritten(signed_in, draft, url):
    shown = signed_in.get(url).context["seen"]
    save(draft, change("custom_columns", "atk", label="theirs"))
    fields = {**shown, **{f"seen_{name}": value for name, value in shown.items()}, "save": "1"}
    del fields["required"]
    assert "Someone has changed this" in signed_in.post(url, fields | {"label": "mine"}).text
    signed_in.post(url, fields | {"name": "attack"})
    assert row_of(stored(draft), "custom_columns", "attack").label == "theirs"


def test_a_conflict_names_its_field_and_a_tick_saves_over_just_that_value(signed_in, draft, url):
    fields = FormValues(signed_in.get(url)).values | {"label": "mine", "save": "1"}
    for theirs in ("first", "second"):
        save(draft, change("custom_columns", "atk", label=theirs))
        refused = signed_in.post(url, fields)
        assert "Label: Someone has changed this" in refused.text and not refused.context["is_overruled"]
        fields["overruled"] = refused.context["overruled"]
    assert signed_in.post(url, fields).url == draft.url("table", "items", column="atk", whole=1)
    assert row_of(stored(draft), "custom_columns", "atk").label == "mine"


def test_choices_may_differ_by_a_sign_or_hold_a_comma_and_can_be_closed(signed_in, draft):
    fields = {"name": "grade", "type": "choice", "choices": 'A, A-\r\n"B, or so"', "save": "1"}
    signed_in.post(draft.url("custom_column"), fields | {"open_choices": "TRUE"})
    column = row_of(stored(draft), "custom_columns", "grade")
    assert (column.choices, column.open_choices) == (("A", "A-", "B, or so"), True)
    url = draft.url("custom_column", uid=column.uid)
    signed_in.post(url, fields | {"choices": signed_in.get(url).context["values"]["choices"]})
    closed = row_of(stored(draft), "custom_columns", "grade")
    assert (closed.choices, closed.open_choices) == (column.choices, False)


@pytest.mark.parametrize("pressed", [{}, {"save": "1"}, {"save": "1", "delete": "on", "anew": "on"}])
def test_a_column_that_a_colleague_deleted_says_so(signed_in, draft, url, pressed):
    save(draft, delete("custom_columns", "atk"))
    page = signed_in.post(url, {"name": "attack", "type": "text", **pressed}, headers={"HX-Request": "true"})
    assert "Someone has deleted this column" in page.text
    assert not stored(draft).rows("custom_columns")


def test_what_was_typed_for_a_deleted_column_can_be_saved_as_a_new_one(signed_in, draft, url):
    save(draft, delete("custom_columns", "atk"))
    signed_in.post(url, {"name": "attack", "type": "whole", "anew": "on", "save": "1"})
    assert row_of(stored(draft), "custom_columns", "attack").type == "whole"


def test_a_viewer_sees_the_columns_but_cannot_change_them(client, viewer, url):
    client.force_login(viewer)
    assert (client.get(url).status_code, client.post(url, {"delete": "on", "save": "1"}).status_code) == (200, 403)


def test_a_teams_categories_and_rarities_count_as_built_in_ones_for_the_rules(sample):
    orb = {"name": "x", "category": "egg", "shop_pool": True, "shop_basic": True}
    after = edited(
        sample,
        add("custom_categories", name="egg", counts_as="chimera_orb"),
        add("custom_rarities", name="mythic", counts_as="legendary"),
        add("items", id="plain", **orb),
        add("items", id="shiny", rarity="mythic", **orb),
    )
    assert [(each.code, each.key) for each in validate(after).errors] == [("circle-forbidden-item", "shiny")]


def test_a_built_in_table_gets_a_list_of_references_named_after_its_label(signed_in, draft):
    fields = {"label": "Sold at", "type": "list", "entry_type": "reference", "references": "biomes", "minimum": "3"}
    saved = signed_in.post(draft.url("custom_column", table="gold_prices"), fields | {"save": "and-add"})
    column = stored(draft).tables["gold_prices"].column_by_name["Sold_at"]
    assert (column.refers_to, column.type.is_list, column.definition.minimum) == ("biomes", True, None)
    assert saved.url == draft.url("custom_column", table="gold_prices")
    assert signed_in.get(draft.url("custom_column", table="own_tables")).status_code == 404


def test_text_becomes_a_choice_of_the_values_that_it_holds(signed_in, draft, url):
    signed_in.post(url, {"name": "atk", "type": "choice", "save": "1"})
    assert row_of(stored(draft), "custom_columns", "atk").choices == ("7", "1,200", "high")


def test_a_column_is_moved_and_an_untouched_form_changes_nothing(signed_in, draft):
    apply_edits(draft, hero_edits(), author=None, door=Door.PAGE)
    columns, revision = stored(draft).tables["heroes"].column_by_name, draft.revision
    for column in list(columns.values())[:5]:
        url = draft.url("custom_column", uid=column.definition.uid)
        assert signed_in.post(url, FormValues(signed_in.get(url)).values | {"save": "1"}).status_code == 302
    assert draft.change_sets.latest("revision").revision == revision
    signed_in.post(url, FormValues(signed_in.get(url)).values | {"behind": columns["id"].definition.uid, "save": "1"})
    order = [column.name for column in stored(draft).tables["heroes"].data_columns]
    assert order == ["id", "rivals", "name", "hp", "ultimate"]


@pytest.mark.parametrize(("texts", "form"), [(("$4.99", "$10.00"), "$1234.50"), (("4.99%", "10%"), "1234.5%")])
def test_text_becomes_numbers_and_keeps_its_sign_as_a_spelling(signed_in, draft, url, texts, form):
    save(draft, *(change("items", key, atk=text) for key, text in zip(KEYS, (*texts, ""), strict=True)))
    assert look_then_save(signed_in, url, {"name": "atk", "type": "decimal"}).status_code == 302
    assert [each.get("atk") for each in extras(draft)] == [4.99, 10, None]
    assert row_of(stored(draft), "custom_columns", "atk").number_form == form
