"""An ordinary file gives the same rows as a clean one."""

import unicodedata

import pytest
from django.utils import translation

from economy.tables.columns import read_value
from shop.sheets.vocabulary import column_words, table_named
from tests.building import TABLES, add, edited, empty_snapshot
from tests.shop.sheets.files import Read, cells_of, rewritten, with_shared_texts, workbook

CLEAN = 'id,name,category,weight\nnew.a,불꽃 검,weapon,1150\nnew.b,"달,\n반지",accessory,7\n'
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [HEADER.split(","), ["new.a", "불꽃 검", "weapon", 1150], ["new.b", "달,\n반지", "accessory", 7]]


def separated(separator):
    return CLEAN.replace(",", separator).replace(f"달{separator}", "달,")


def assert_clean(read):
    assert read.counts == (2, 0, 0, 0)
    assert [(row.id, row.name, row.category, row.weight) for row in map(read.row, ("new.a", "new.b"))] == [
        tuple(row) for row in ROWS[1:]
    ]


@pytest.mark.parametrize(
    ("written", "named"), [("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("cp949", "cp949"), ("utf-16", "utf-16")]
)
def test_encodings(written, named):
    read = Read("items", CLEAN.encode(written))
    assert_clean(read)
    assert read.part.sheet.encoding == named
    assert ["불꽃 검" in str(note) for note in read.part.notes] == ([] if named == "utf-8" else [True])


@pytest.mark.parametrize("name", ["Zoë Käçü Öçä", "Épée brûlée", "¡Olé!"])
def test_utf_8_with_western_accents_is_not_taken_for_cp949(name):
    read = Read("biomes", f"id,name\nnew,{name}\n")
    assert (read.row("new").name, read.part.sheet.encoding) == (name, "utf-8")


def test_decomposed_hangul_becomes_nfc_in_headers_and_cells():
    assert_clean(
        Read("items", unicodedata.normalize("NFD", "아이디,이름,분류,가중치\n" + BODY.replace("weapon", "무기")))
    )


@pytest.mark.parametrize(
    "text",
    [
        separated(";"),
        separated("\t"),
        "sep=;\n" + separated(";"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
    ],
    ids=["semicolon", "tab", "sep line", "CRLF", "CR"],
)
def test_separators_and_line_ends(text):
    assert_clean(Read("items", text))


def test_commas_in_unquoted_cells_do_not_outvote_the_headers_separator():
    assert Read("items", "id;tags\ndagger.basic;a,b,c,d\nbow.basic;a,b,c,e\n").row("bow.basic").tags == tuple("abce")


@pytest.mark.parametrize("header", ["shop_pool", "shopPool", "Shop Pool", " SHOP_POOL ", "소환진 풀", "소환진풀"])
def test_header_spellings_in_any_order(header):
    assert Read("items", f"{header},ID\nX,dagger.basic\n").row("dagger.basic").shop_pool is False


@pytest.mark.parametrize("language", ["en", "ko"])
def test_korean_headers_are_read_in_either_language(language):
    with translation.override(language):
        item = Read("items", "아이디,이름,분류,티어,가중치\nnew.a,검,무기,2,5\n").row("new.a")
        step = Read("wallet_ladder", "단계,밴드,용량,비용\n1,M,151,171\n").row(1)
        price = Read("gold_prices", "아이디,가격\ndagger.basic,230\n").row("dagger.basic")
    assert (item.name, item.category, item.tier, item.weight) == ("검", "weapon", 2, 5)
    assert (step.band, step.capacity, step.cost, price.price) == ("M", 151, 171, 230)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_label_that_the_pages_show_reads_back(table, language):
    with translation.override(language):
        title, labels = str(table.title), [str(column.label) for column in table.columns]
        choices = [(column, each.value, str(each.label)) for column in table.columns for each in column.choices]
    assert table_named(title) == table.name
    assert [column_words(table).column(label) for label in labels] == list(table.columns)
    assert [read_value(column, label) for column, _, label in choices] == [value for _, value, _ in choices]


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (f"아이템 표\n작성: 기획팀,2026\n\n{CLEAN}", [1, 2]),
        (f"\n,,,\n{HEADER}\n,,,\n{BODY}\n\n", []),
        (',id,,name,category,weight,\n,new.a,,불꽃 검,weapon,1150,\n,new.b,,"달,\n반지",accessory,7,\n', []),
        (f"{HEADER}\n# 주석\n#new.c,x,weapon,1\n{BODY}", [2, 3]),
        (f"string,string,string,int\n{CLEAN}", [1]),
        (f"{HEADER}\nstring,string,ItemCategory,int\n{BODY}", [2]),
        (f"{HEADER}\n아이디,이름,분류,가중치\n{BODY}", [2]),
        (f"{CLEAN}합계,,,1157\n", [4]),
        (f'{CLEAN},Total,,"1,157"\n', [4]),
    ],
    ids=["titles", "empty rows", "empty columns", "#", "types above", "types under", "labels", "합계", "Total"],
)
def test_rows_around_the_table_are_skipped_and_listed(text, skipped):
    read = Read("items", text)
    assert_clean(read)
    assert list(read.part.body.skipped) == skipped


def test_valid_data_is_never_taken_for_a_type_or_total_row():
    items = Read("items", "id,name,category\nstring,string,material\ntotal,Total,weapon\n합계,합계,armor\n")
    assert (items.counts, items.part.body.skipped) == ((3, 0, 0, 0), {})
    assert Read("biomes", "id,name\nint,string\ntotal,12\n").counts == (2, 0, 0, 0)
    assert Read("items", "name,id,category\n#1 fan,new.a,weapon\n").row("new.a").name == "#1 fan"


@pytest.mark.parametrize("first", ["name", "designer"])
def test_a_row_is_commented_out_whichever_column_stands_first(first):
    read = Read("items", f"{first},id,weight\nBow,bow.basic,1\n#Old ring,ring.basic,2\n# retired,,\n")
    assert (read.counts, list(read.part.body.skipped)) == ((0, 1, 0, 0), [3, 4])


@pytest.mark.parametrize("cells", [("#ff0000", "red"), ("#fire", "#ice")])
def test_a_first_column_whose_values_start_with_a_hash_is_data(cells):
    read = Read("items", "look,id\n{},bow.basic\n{},ring.basic\n".format(*cells), new_columns={"look": ""})
    assert (read.row("bow.basic").extra, read.part.body.skipped) == ({"look": cells[0]}, {})


@pytest.mark.parametrize("new_columns", [{}, {"length": ""}, {"length": "text"}])
def test_a_type_row_that_could_be_an_item_is_told_by_the_numbers_under_it(new_columns):
    text = "id,name,length\nString,String,int\noar,Oar,120\nmast,Mast,900\n"
    read = Read("items", text, constants={"category": "utility"}, new_columns=new_columns)
    assert (read.counts, list(read.part.body.skipped)) == ((2, 0, 0, 0), [2])


@pytest.mark.parametrize("header", ["Height", "timer", "game", "name_cn", "item2"])
def test_a_word_in_its_own_right_is_a_foreign_column(sample, header):
    shaped = edited(sample, add("custom_columns", name="item1", type="text"))
    assert [each.title for each in Read("items", f"id,{header}\nbow.basic,3\n", shaped).part.ignored] == [header]
    assert Read("items", "id,wieght\nbow.basic,3\n").places == [(1, "wieght")]


def test_an_item_called_total_with_a_slip_is_a_problem_and_not_a_total():
    assert Read("items", "id,name,category\ntotal,Total,wepon\n").places == [(2, "category")]


@pytest.mark.parametrize(
    ("written", "meant"),
    [('"1,150"', 1150), ("1 150", 1150), ("1\u00a0150", 1150), (" 220 ", 220), ("220.0", 220), ("220G", 220),
     ("★2", 2), ("T1", 1), ("２２０", 220), ("1.15E+02", 115)],
)  # fmt: skip
def test_numbers(written, meant):
    assert Read("gold_prices", f"item,price\nbow.basic,{written}\n").row("bow.basic").price == meant


def test_percentages_as_text_and_as_a_workbooks_format():
    assert Read("tiers", "tier,arcane_percent\n1,150%\n").row(1).arcane_percent == 150
    rows = [["tier", "arcane_percent"], [1, 1.5], [2, 1.15], [3, 2]]
    read = Read("tiers", workbook(rows, formats={"B2": "0%", "B3": "0.0%", "B4": '0"%"'}))
    assert [read.row(tier).arcane_percent for tier in (1, 2, 3)] == [150, 115, 2]


def test_a_workbooks_float_noise_is_dropped():
    data = rewritten(workbook([["item", "price"], ["bow.basic", 777]]), b">777<", b">114.99999999999999<")
    assert Read("gold_prices", data).row("bow.basic").price == 115


@pytest.mark.parametrize(
    "pair", ["TRUE/FALSE", "true/False", "1/0", "Y/n", "yes/NO", "O/X", "o/x", "예/아니오", "✅/❌"]
)
def test_yes_and_no(pair):
    yes, no = pair.split("/")
    item = Read("items", f"id,stat_buff,shop_pool\ndagger.basic,{yes},{no}\n").row("dagger.basic")
    assert (item.stat_buff, item.shop_pool) == (True, False)


def test_choices_in_any_case_or_in_korean():
    ladder = Read("wallet_ladder", "step,band,pay_source\n1,s,지갑\n2,m,저장량\n3,L,VAULT\n")
    assert [(ladder.row(n).band, ladder.row(n).pay_source) for n in (1, 2, 3)] == [
        ("S", "wallet"),
        ("M", "vault"),
        ("L", "vault"),
    ]


@pytest.mark.parametrize("none", ["", "-", "—"])
def test_none(none):
    assert Read("items", f"id,max_floor\ndagger.basic,{none}\n").row("dagger.basic").max_floor is None
    assert Read("wallet_ladder", f"step,band\n1,{none}\n").row(1).band is None


@pytest.mark.parametrize("tags", ['"fire, 날"', "fire|날", "fire | 날 |"])
def test_lists(tags):
    assert Read("items", f"id,tags\ndagger.basic,{tags}\n").row("dagger.basic").tags == ("fire", "날")


def test_ids_stay_text():
    ids = ["007", "1E5", "3-1"]
    text = Read("biomes", "id,name\n" + "".join(f"{each},x\n" for each in ids), empty_snapshot())
    assert [row.id for row in text.after.rows("biomes")] == ids
    book = workbook([["id", "name"], [1001, 5], [7, "x"], ["3-1", "x"]], formats={"A3": "000"})
    assert [row.id for row in Read("biomes", book, empty_snapshot()).after.rows("biomes")] == ["007", "1001", "3-1"]


def test_the_sheet_named_after_the_table_else_the_only_one_that_fits_else_ask():
    other = [ROWS[0], ["new.z", "z", "armor", 1]]
    assert_clean(Read("items", workbook(old=other, Items=ROWS)))
    assert_clean(Read("items", workbook(old=other, 아이템=ROWS)))
    assert_clean(Read("items", workbook(readme=[["Ask Mina"]], list=ROWS)))
    both = workbook(old=other, new=ROWS)
    assert "old, new. Choose the sheet" in Read("items", both).messages
    assert_clean(Read("items", both, sheet="new"))


def test_a_workbook_with_shared_texts():
    assert_clean(Read("items", with_shared_texts(ROWS)))


def test_formulas_by_their_stored_value():
    data = workbook([["item", "price", "note"], ["bow.basic", "=100*3", '=IF(1,"","x")']])
    data = rewritten(data, rb"(<f>100\*3</f>)<v ?(/>|></v>)", rb"\1<v>300</v>")
    data = rewritten(data, rb'<c r="C2">', rb'<c r="C2" t="str">')
    row = Read("gold_prices", data).row("bow.basic")
    assert (row.price, row.note) == (300, "")


def test_a_cell_merged_downwards_counts_for_each_row():
    read = Read("wallet_ladder", workbook([["step", "band"], [1, "L"], [2, None]], merged=["B2:B3"]))
    assert read.row(2).band == "L"


def test_rows_are_matched_by_key_and_lacking_columns_and_rows_stay(sample):
    read = Read("items", "id,weight\nDAGGER.basic,77\nsword.short,10\n")
    before, after = sample.rows("items").find("dagger.basic"), read.row("dagger.basic")
    assert read.counts == (0, 1, 1, 0)
    assert (after.uid, after.id, after.name, after.weight) == (before.uid, "dagger.basic", before.name, 77)
    assert len(read.after.rows("items")) == len(sample.rows("items"))


def test_replace_deletes_the_rest_but_not_a_skipped_row():
    read = Read("carriage_passes", "hours,price\n6,1\n12,abc\n48,9\n", replace=True, skip_rows={3})
    assert [row.hours for row in read.after.rows("carriage_passes")] == [6, 12, 48]


def test_an_empty_optional_cell_is_its_default_and_an_empty_position_keeps_the_place():
    assert Read("items", "id,tags,max_floor\ndagger.basic,,\n").row("dagger.basic").tags == ()
    shelf = Read("gold_prices", "item,price,position\nsword.short,5,\n")
    assert shelf.row("sword.short").position == 2


def test_source_is_stored_as_given_where_it_differs_and_otherwise_follows_the_edit():
    text = "item,price,source\ndagger.basic,230,stated\nsword.short,1,conflicting\n"
    read = Read("gold_prices", text)
    assert (read.row("dagger.basic").source, read.row("sword.short").source) == ("designed", "conflicting")


def test_foreign_columns_are_ignored_and_listed():
    read = Read("items", "id,weight,icon,,담당자\ndagger.basic,3,a.png,x,미나\n")
    assert ([each.title for each in read.part.ignored], read.counts) == (["icon", "(D)", "담당자"], (0, 1, 0, 0))


def test_corrections_map_headers_and_words_and_fill_columns():
    read = Read(
        "items",
        "id,code,kind,pool\n1,new.a,검,판매\n",
        columns=[("code", "id"), ("kind", "category"), ("pool", "shop_pool")],
        copies={"name": "code"},
        constants={"tier": "2"},
        words={"category": {"검": "weapon"}, "shop_pool": {"판매": "TRUE"}},
    )
    item = read.row("new.a")
    assert (item.name, item.category, item.tier, item.shop_pool) == ("new.a", "weapon", 2, True)


def test_a_game_tools_workbook_with_marker_rows():
    rows = [
        ["##var", "id", "name", "count"],
        ["##type", "int", "string", "int"],
        ["##", "id", "名", "数"],
        [None, 1001, "甲", 3],
    ]
    read = Read("items", workbook(rows), constants={"category": "utility"})
    assert (read.counts, read.row("1001").name, list(read.part.body.skipped)) == ((1, 0, 0, 0), "甲", [2, 3])


def test_unknown_headers_become_custom_columns_of_the_type_that_fits():
    header = ["Attack Power", "speed", "cursed", "upgrade", "shapes", "element", "code"]
    lines = [
        f'new.{n},x,weapon,"1,00{n}",1.{n},{"OX"[n % 2]},new.0,a|b{n},{["fire", "ice"][n % 2]},00{n}' for n in range(6)
    ]
    text = "\n".join([",".join(["id,name,category", *header]), *lines])
    read = Read("items", text, new_columns=dict.fromkeys(header, ""))
    assert {row.name: row.type for row in read.after.rows("custom_columns")} == {
        "Attack_Power": "whole", "speed": "decimal", "cursed": "yes_no", "upgrade": "reference", "shapes": "list",
        "element": "choice", "code": "text",
    }  # fmt: skip
    assert read.row("new.2").extra == {
        "Attack_Power": 1002, "speed": 1.2, "cursed": True, "upgrade": "new.0", "shapes": ("a", "b2"),
        "element": "fire", "code": "002",
    }  # fmt: skip


def test_a_custom_column_is_read_by_name_or_label_within_its_limits(sample):
    shaped = edited(sample, add("custom_columns", name="attack", label="공격력", type="whole", minimum=1, maximum=99))
    assert Read("items", "id,공격력\ndagger.basic,7\n", shaped).row("dagger.basic").extra == {"attack": 7}
    assert Read("items", "id,attack\ndagger.basic,0\nbow.basic,100\n", shaped).places == [(2, "attack"), (3, "attack")]


def test_an_unknown_word_becomes_a_category_of_the_teams_own():
    read = Read("items", "id,name,category\nnew.a,x,Holy Relic\n", new_choices={"category": {"Holy Relic": "oopart"}})
    assert read.row("new.a").category == "Holy_Relic"
    assert [row["counts_as"] for row in cells_of(read.after)["custom_categories"]] == ["oopart"]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("step,capacity\n1,5", "wallet_ladder"),
        ("id,weight\nbow.basic,5", "items"),
        ("item,price\nbow.basic,5", "gold_prices"),
        ("tier,gold\n1,5", "gear_prices"),
        ("tier,price\n1,5", "tiers"),
        ("a,b\n1,2", None),
    ],
)
def test_the_table_is_told_from_the_headers(text, table):
    assert Read(None, text).proposal.table == table
