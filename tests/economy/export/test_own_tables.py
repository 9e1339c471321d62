"""A team's own tables as the game gets them."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import economy
from economy.checks import validate
from economy.export import export_files
from economy.text.file_names import file_stems, sheet_names
from tests.building import add, change, edited, empty_snapshot
from tests.economy.export.test_export import data_of, validator_of
from tests.odd_data import HOSTILE
from tests.own_tables import hero_edits, own_table, refers_to, with_edits
from tests.typescript import AS_MODULES, node, tsc, write_export

SLOT = {"hero": "ari", "slot": 1, "skill": 1}


@cache
def no_modules():
    empty = empty_snapshot()
    return edited(empty, *(add("modules", module=name, on=False) for name in empty.schema.switchable))


@cache
def heroes():
    return with_tables(hero_edits())


def with_tables(*tables, base=None):
    return with_edits(base or no_modules(), [edit for table in tables for edit in table])


def shaped(snapshot, table, shape, **more):
    return edited(snapshot, change("own_tables", table, shape=shape, **more))


def csv_of(snapshot):
    return {name: content.decode() for name, content in export_files(snapshot, ("csv",)).items()}


def codes(snapshot):
    return [finding.code for finding in validate(snapshot) if finding.table.own or finding.table.defines]


def test_a_table_is_a_list_in_its_own_order():
    data = data_of(heroes())
    assert data["SKILLS"] == [{"id": 2, "name": "Heal", "power": 0.5}, {"id": 1, "name": "Slash", "power": 1.5}]
    assert data["HEROES"][0] == {"id": "bo", "name": "Bo", "hp": 80, "ultimate": 2, "rivals": ["ari"]}
    assert data["HERO_SKILLS"][0] == SLOT
    assert data["formatVersion"] == 1


def test_a_table_can_be_an_object_by_key_or_nested():
    assert data_of(shaped(heroes(), "hero_skills", "by_key"))["HERO_SKILLS"]["ari"]["1"] == SLOT
    data = data_of(shaped(shaped(heroes(), "heroes", "by_key"), "hero_skills", "nested", parent="heroes"))
    assert "HERO_SKILLS" not in data
    assert data["HEROES"]["ari"]["heroSkills"] == [SLOT, {"hero": "ari", "slot": 2, "skill": 2}]


def test_keys_and_values_can_be_one_object():
    columns = {"id": "text", "value": "big", "why": {"type": "text", "designers_only": True}}
    config = own_table("config", columns, [("cap", "1e30", "secret")], shape="object")
    assert data_of(with_tables(config))["CONFIG"] == {"cap": "1" + "0" * 30}


@pytest.mark.parametrize(
    ("table", "shape", "parent", "why"),
    [
        ("tips", "by_key", None, "no key"),
        ("skills", "object", None, "has: name, power"),
        ("tips", "nested", None, "no parent"),
        ("tips", "nested", "heroes", "no column that refers"),
        ("heroes", "nested", "heroes", "in itself"),
    ],
)
def test_a_shape_that_does_not_fit_is_an_error_with_a_mend(table, shape, parent, why):
    snapshot = shaped(heroes(), table, shape, parent=parent)
    (error,) = (each for each in validate(snapshot).errors if each.code == "shape-unfit")
    assert why in error.message
    assert "shape-unfit" not in codes(with_edits(snapshot, error.mend.edits))


def test_a_nested_row_without_a_parent_is_an_error():
    nested = shaped(heroes(), "hero_skills", "nested", parent="heroes")
    assert "parent-missing" not in codes(nested)
    assert "parent-missing" in codes(edited(nested, add("hero_skills", hero="nobody", slot=1)))


def test_what_is_for_designers_only_is_in_no_file(sample):
    hidden = {"type": "text", "designers_only": True}
    snapshot = with_tables(
        own_table("cards", {"id": "text", "secret_a": hidden, "plan": refers_to("plans")}, [("ace", "secret", "p1")]),
        own_table("plans", {"id": "text", "secret_b": "text"}, [("p1", "secret"), ("secret", "")], designers_only=True),
        own_table("secret_c", {"id": "text"}, designers_only=True),
        base=sample,
    )
    snapshot = edited(snapshot, add("custom_columns", name="secret_d", **hidden))
    files = export_files(snapshot, ("typescript", "csv"))
    assert [name for name, content in files.items() if b"secret" in content.lower() + name.encode()] == []
    assert files["cards.csv"] == b"id,plan\nace,p1\n"


def test_custom_columns_of_built_in_tables_are_exported(sample):
    columns = [add("own_columns", table=table, name="icon", type="text") for table in ("biomes", "gold_prices")]
    snapshot = edited(edited(sample, *columns), change("gold_prices", "dagger.basic", icon="knife"))
    data = data_of(snapshot)
    assert data["BIOMES"][0]["icon"] == ""
    assert {"item": "dagger.basic", "icon": "knife"} in data["GOLD_PRICES"]
    assert data["ACADEMY_GOLD_BASIC_PRICES"] == data_of(sample)["ACADEMY_GOLD_BASIC_PRICES"]


def test_a_custom_column_that_uses_nothing_new_is_defined_as_in_the_first_version(sample):
    (definition,) = data_of(edited(sample, add("custom_columns", name="atk", type="whole")))["CUSTOM_COLUMNS"]
    assert [*definition] == ["name", "type", "label", "required", "minimum", "maximum", "choices", "openChoices"]


def test_the_schema_lets_own_tables_come_and_go_and_checks_those_that_it_knows():
    without, with_own = no_modules(), heroes()
    for schema in map(validator_of, (without, with_own)):
        assert schema.is_valid(data_of(without))
        assert schema.is_valid(data_of(with_own))
    assert not validator_of(with_own).is_valid(data_of(with_own) | {"TIPS": [{"text": "Rest", "weight": "1"}]})


def test_no_built_in_type_is_named_as_an_own_tables_would_be():
    sources = "".join(path.read_text("utf-8") for path in Path(economy.__file__).parent.rglob("*.ts"))
    assert not re.findall(r"export (?:interface|type) \w+(?:Record|Key)\b", sources)


def test_typescript_compiles_finds_rows_and_reads_other_releases(sample, tmp_path):
    text = {"id": "text", "value": {"type": "text", "label": HOSTILE, "help": HOSTILE}}
    snapshot = with_tables(
        *(own_table(name, text, [("a", HOSTILE)], title=HOSTILE) for name in ("shop_data", "own_shop_data", "item")),
        own_table("영웅", {"id": "yes_no", "at": "datetime"}, [(True, "2026-12-25")], shape="by_key"),
        own_table("constructor", text, [("__proto__", "x"), ("1", "y")], shape="by_key"),
        own_table("config", text, [("speed", "fast")], shape="object"),
        own_table("drops", {"id": refers_to("items"), "by": refers_to("heroes")}, [("dagger.basic", "nobody")]),
        hero_edits(),
        base=sample,
    )
    snapshot = shaped(shaped(snapshot, "heroes", "by_key"), "hero_skills", "nested", parent="heroes")
    folder = write_export(snapshot, tmp_path)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "game.ts").write_text("""
        import { SHOP_DATA, find, type HeroesKey, type SkillsRecord } from "./index.js";
        export const skill: SkillsRecord | undefined = find.skills(SHOP_DATA.HEROES.ari.heroSkills[0]!.skill ?? 0);
        export const speed: string = SHOP_DATA.CONFIG.speed;
        // @ts-expect-error
        export const slip: HeroesKey = "arri";
        // @ts-expect-error
        find.heroSkills("ari");
    """)
    assert tsc(folder, *AS_MODULES, "--noUncheckedIndexedAccess", "game.ts") == ""
    older = data_of(sample) | {"HEROES": {"cy": {"id": "cy"}}, "TIPS": {"now": "an object"}, "NEW": [1]}
    body = """
        const { find, SHOP_DATA } = shop, data = shop.readShopData(given.older);
        return {
            same: JSON.stringify(SHOP_DATA) === JSON.stringify(JSON.parse(given.json)),
            found: [find.heroSkills("ARI", 1), find.constructor("__proto__"), find["영웅"](true), find.skills(9)],
            older: [data.SKILLS, data.CONFIG, shop.createFinder(data).heroes("cy")],
        };
    """
    assert node(folder, body, {"older": older, "json": json.dumps(data_of(snapshot))}) == {
        "same": True,
        "found": [SLOT, {"id": "__proto__", "value": "x"}, {"id": True, "at": "2026-12-25T00:00:00Z"}, None],
        "older": [[], {}, {"id": "cy", "name": "", "hp": None, "ultimate": None, "rivals": [], "heroSkills": []}],
    }
    assert {"OWN_SHOP_DATA", "OWN_OWN_SHOP_DATA", "ITEM"} <= data_of(snapshot).keys()


def test_the_csv_target_writes_a_table_as_it_came_in():
    columns = {
        "id": {"type": "whole", "label": " ID", "above_header": '"Stages",""', "below_header": '"int"'},
        "column_b": {"type": "yes_no", "yes_word": "O", "no_word": "X"},
        "drops": {"type": "list", "entry_type": "whole", "list_form": "a/b", "none_mark": "0", "label": "보상"},
        "added": "text",
    }
    form = {"delimiter": "semicolon", "bom": True, "line_end": "crlf", "rows_above": 2, "rows_below": 1}
    rows = [(2, True, "1/2", "a;\rb"), (1, None, "0", "=1+1")]
    snapshot = with_tables(own_table("maps", columns, rows, title="Stage Data", empty_columns=1, **form))
    top = "\ufeffStages;;;;\r\n;;;;\r\n ID;;보상;added;\r\nint;;;;\r\n"
    assert csv_of(snapshot) == {"Stage Data.csv": top + '2;O;1/2;"a;\rb";\r\n1;;0;=1+1;\r\n'}


@pytest.mark.parametrize(
    ("form", "texts", "written"),
    [
        ({"plain_quotes": True}, ['"Big" Joe', "b"], 'id,t\n1,"Big" Joe\n2,b\n'),
        ({"plain_quotes": True}, ['"Big" Joe', "b,c"], 'id,t\n1,"""Big"" Joe"\n2,"b,c"\n'),
        ({"space_after": True}, [" a", "b"], 'id, t\n1, " a"\n2, b\n'),
    ],
)
def test_the_csv_target_quotes_what_would_be_misread(form, texts, written):
    snapshot = with_tables(own_table("lines", {"id": "whole", "t": "text"}, [*enumerate(texts, 1)], **form))
    assert export_files(snapshot, ("csv",))["lines.csv"].decode() == written


def test_text_like_a_formula_is_a_warning_while_the_csv_target_is_on():
    texts = [("=1+1",), ("-5% cloak",), ("-5",), ("+",), ("a=b",)]
    snapshot = with_tables(own_table("tips", {"id": "text"}, texts))
    assert codes(snapshot) == []
    on = edited(snapshot, add("game_settings", name="targets", value="csv"))
    (warning,) = (each for each in validate(on).warnings if each.code == "formula-text")
    assert (warning.key, warning.evidence) == ("=1+1", ("-5% cloak", "=1+1"))
    assert [*export_files(on)] == ["shop-data.json", "shop-data.schema.json", "tips.csv"]


def test_titles_become_safe_and_distinct_names():
    titles = ["../a", "a/b", "a_b", "A_B", "con", "x.", "영웅 표", "가" * 300]
    assert file_stems(titles) == ["_._a", "a_b_3", "a_b", "A_B_2", "_con", "x_", "영웅 표", "가" * 66]
    assert sheet_names(["a" * 40, "a" * 31, "history"]) == ["a" * 29 + "_2", "a" * 31, "history_2"]
