"""The edits that make the academy into a game with every module, column type, shape and kind of formula."""

from tests.building import MODULES, add, change
from tests.own_tables import own_table, refers_to

# Over a row of `heroes`. A test fails while a function is missing here.
FORMULAS = {
    "decimal": [
        "-2^2 + hp% * 3 / 8 - 1",
        "1150 * 1.1 * growth",
        '[Max HP] + ultimate.power + SUM(rivals.hp) + COUNTIF(tags, "fire")',
        "IF(ISBLANK(PREV(hp)), 170, PREV(hp)) + LOOKUP(tiers.price, 2)",
        'IFS(hp > 100, 1, TRUE(), 2) + SWITCH(id, "ARI", 10, 20) + IFERROR(1 / 0, 100)',
        "ROUND(hp / 32, 1) + ROUND(-2.5) + ROUNDUP(hp / 7) + ROUNDDOWN(hp / 9, 2)",
        "MROUND(hp, 25) + CEILING(hp, 7) + FLOOR(hp, 9) + INT(-1.5) + TRUNC(-1.5)",
        "MOD(-hp, 7) + ABS(-hp) + POWER(2, 10) + ROUND(SQRT(hp) + EXP(1) + LN(hp) + LOG(hp, 2), 6)",
        "MIN(heroes.hp) + MAX(hp, 100) + AVERAGE(heroes.hp) + COUNT(heroes.hp)",
        'SUMIF(hero_skills.hero, id, hero_skills.slot) + COUNTIF(heroes.hp, ">=100") + COUNTIF(heroes.id, "a*")',
        "IFERROR(joins - DATE(2031, 1, 1), 0)",
    ],
    "yes_no": ["AND(hp >= 100, OR(FALSE(), NOT(hp <> 120)))"],
    "text": ['LEFT(name, 1) & RIGHT(id, 2) & LEN(name) & TEXT(hp * 100, "#,##0.0")'],
    "big": ["wealth * 3 + 1"],
}
_FORMULA_COLUMNS = [(f"{kind}_{at}", kind, text) for kind in FORMULAS for at, text in enumerate(FORMULAS[kind])]
_HERO = {
    "id": "text",
    "name": "text",
    "hp": {"type": "whole", "label": "Max HP", "minimum": 1, "number_form": "1,234.5"},
    "speed": {"type": "decimal", "default": "1.5"},
    "wealth": "big",
    "starter": {"type": "yes_no", "yes_word": "Y", "no_word": "N"},
    "element": {"type": "choice", "choices": "fire, ice"},
    "joins": {"type": "datetime", "date_form": "YYYY-MM-DD HH:mm"},
    "ultimate": refers_to("skills", none_mark="-1"),
    "rivals": {"type": "list", "entry_type": "reference", "list_form": "a|b"},
    "tags": "list",
    "luck": {"type": "whole", "server_only": True},
    "remark": {"type": "text", "designers_only": True},
}
_HEROES = [
    ("bo", 'Bo; "the Bold"\n]]', 80, None, "-12.5", False, "ice", None, 2, "ari", "", 3, "Too weak?"),
    ("ari", "아리 {0}", 120, 0.1, f"{10**26 + 1}", True, "fire", "2031-03-09 18:00", 1, "", "fire, sky", 7),
]


def _own_tables():
    skills = [(2, "Heal", 0.5), (1, "Slash", 1.5)]
    learnt = {"hero": refers_to("heroes"), "slot": "whole", "skill": refers_to("skills")}
    as_excel_saves = {"delimiter": "semicolon", "bom": True, "line_end": "crlf"}
    return [
        *own_table("skills", {"id": "whole", "name": "text", "power": "decimal"}, skills, quote_all=True),
        *own_table("heroes", _HERO, _HEROES, title="Heroes", group="Cast", shape="by_key", **as_excel_saves),
        *own_table(
            "hero_skills",
            learnt,
            [("bo", 1, 2), ("ari", 1, 1), ("ari", 2, 2)],
            key=("hero", "slot"),
            shape="nested",
            parent="heroes",
        ),
        *own_table("tips", {"text": "text", "weight": "whole"}, [("Rest", 1), ("Rest", 1), ("Block", 3)], key=()),
        *own_table("config", {"id": "text", "value": "whole"}, [("max_level", 60)], shape="object"),
        *own_table("ideas", {"id": "text"}, [("pets",)], designers_only=True),
        *own_table("secrets", {"id": "text"}, [("seed",)], server_only=True),
    ]


def change_sets():
    """Each is a list of steps for `save`."""
    yield [
        *(add("modules", module=name) for name in MODULES),
        add("game_settings", name="time_zone", value="America/New_York"),
    ]
    yield [(lambda _, edit=edit: edit) for edit in _own_tables()]
    yield [
        add("constants", name="growth", value="15%"),
        *(add("own_columns", table="heroes", name=name, type=kind) for name, kind, _ in _FORMULA_COLUMNS),
        *(add("formulas", table="heroes", column=name, formula=text) for name, _, text in _FORMULA_COLUMNS),
        add("own_columns", table="gold_prices", name="shelf", type="text"),
        add("own_columns", table="biomes", name="danger", type="whole"),
        add("custom_columns", name="attack", type="whole"),
        add("custom_rarities", name="shiny", counts_as="rare"),
    ]
    yield [
        change("heroes", "bo", decimal_1=25),
        change("gold_prices", "dagger.basic", shelf="top"),
        change("biomes", "forest", danger=2),
        change("items", "dagger.basic", attack=9),
        add("checks", id="hero-too-weak", table="heroes", condition="hp >= 100", severity="warning", message="{hp}"),
        add("checks", id="hero-too-strong", table="heroes", condition="hp < 5000"),
        add("rule_levels", code="unconfirmed-values", level="off"),
        add("server_only", table="biomes", column="name_en"),
        add("currencies", id="gem", name="보석", maximum=f"{10**30 + 1}"),
    ]
    yield [
        add("languages", code="ja", name="日本語", fallback="en"),
        add("translated_columns", table="heroes", column="name"),
        add("translations", language="en", table="heroes", key="ari", column="name", text="Ari {0}"),
        add("translations", language="ja", table="items", key="dagger.basic", column="name", text="短剣"),
    ]
    yield [
        add("events", id="winter", name="Winter sale", starts="2031-01-10 18:00", ends="2031-01-13 06:00"),
        add("events", id="price_test", name="Dearer passes", starts="2031-01-08", share=20),
        add("event_changes", event="winter", table="heroes", key="ari", column="hp", how="set", value="150"),
        add("event_changes", event="winter", table="tips", key="Block/3", how="only"),
        add("event_changes", event="winter", table="tiers", key="2", column="price", how="percent", value="85"),
        add(
            "event_changes",
            event="price_test",
            table="constants",
            key="pass_price",
            column="value",
            how="set",
            value="60",
        ),
        add("game_settings", name="targets", value="json, csv, images"),
    ]
