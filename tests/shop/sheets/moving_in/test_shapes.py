"""Tables of many shapes come in typed, and go back as they came."""

import datetime

import pytest

from tests.shop.sheets.files import workbook
from tests.shop.sheets.moving_in.moved import Moved

SHAPES = {
    "a row of types and rows that continue": (
        '"Name","Level","Flies"\n"String","int","boolean"\n"Ogre","1",""\n"","2","true"\n',
        "text whole yes_no",
    ),
    "three rows of header": ("key,0,1\n#,Name,\nint32,str,bit&01\n0,,False\n1,Dash,True\n", "whole text yes_no"),
    "marks in a margin": ("##var,id,name\n##type,int,string\n##,编号,名字\n,1,a\n,3,b\n", "text whole text"),
    "a title, an empty row and labels": ("영웅 표,\n,\n아이디,체력\nid,hp\n1,5\n", "whole whole"),
    "types above the header": ("int,string,float\nid,code,rate\n1,7,2\n", "whole text decimal"),
    "headers that are words for types": ("text,number\na,1\nb,2\n", "text whole"),
    "tabs, with a heading among the rows": ("name\tlevel\nAxe\t1\nExpansion\t\nBow\t2\n", "text whole"),
    "a row of units": ("id,price\n-,G\n1,5\n", "whole whole"),
    "bars": ("id|name\n1|a b, c\n2|d\n", "whole text"),
    "a BOM and CRLF": ('\ufeffid,t\r\n1,"a\nb"\r\n2,"c\r\nd"\r\n', "whole text"),
    "trailing separators": ("id,a,,\n1,2,,\n2,3,,\n", "whole whole"),
    "headers that are empty or repeated": (",n,n,\nfire,1,2,x\nice,0.5,1,\n", "text decimal whole text"),
    "one column": ("name\nBo\nAl\nBo\n", "text"),
    "only a header": ("id,name\n", "text text"),
    "no header": ("1,a,5\n2,b,6\n", "whole text whole"),
    "levels as headers": ("hero,1,2,3\na,10,20,30\n", "text whole whole whole"),
    "settings": ("key,value\ntitle,Hello\nhp,100\nspeed,1.5\nmax,7\n", "text text"),
    "marks for none": ("id,a,b,c\n1,NULL,-,\n2,-5,0.5,3\n", "whole whole decimal whole"),
    "numbers past a double": ("id,a,b\n1,9007199254740991,9007199254740993\n", "whole whole big"),
    "numbers in a form": (
        'id,a,b,c,d\n1,15%,1.5f,"25,000",4.90\n2,2.5%,2f,900,1.25\n',
        "whole decimal decimal whole decimal",
    ),
    "decimal commas": ("id;w\na;10,5\nb;3\n", "text decimal"),
    "codes": ("id,a,b,c,d\n1,007,0x1F,1E5,01:30\n2,012,0xFF,2E3,02:00\n", "whole text text text text"),
    "words for yes and no": ("id,a,b,c\n1,O,true,Y\n2,X,,\n3,O,false,Y\n", "whole yes_no yes_no yes_no"),
    "lists": ('id,a,b,c,d\n1,1/2/3,a|b,a;b;,"[1,2]"\n2,4/5,c,c;,[]\n', "whole list list list list"),
    "paths and JSON": ('id,a,b\n1,ui/sword,"{""a"":1,""b"":[1,2]}"\n2,ui/bow,{}\n', "whole text text"),
    "dates": ("id,a,b\n1,2026-12-25,2026. 12. 25. 오후 3:00\n2,,2026. 1. 5. 오전 9:30\n", "whole datetime datetime"),
    "spaces at the ends": ("id,name\n1, lead\n2,trail \n", "whole text"),
    "text like formulas": ("id,t\n1,=1+1\n2,'=x\n3,-5% cloak\n", "whole text"),
    "colours first": ("c,n\n#ff0000,red\n#00ff00,green\n", "text text"),
    "every row starts with _": ("id,n\n_a,1\n_b,2\n", "text whole"),
    "a space after each comma": ('id, name, on\n1, Fox, true\n2, "a, b c", false\n', "whole text yes_no"),
    "spaces only in the header": ("# kind, name, hp\nrat,Pip,5\nbat,Flit,7\n", "text text whole"),
    "remarks above the header": (
        '# Arms, by "tier"\n\nid,a,b,c,d,e,f\n1,2,3,4,5,6,7\n',
        "whole whole whole whole whole whole whole",
    ),
    "a count of the rows first": ("2\nid\tname\thp\n1\ta\t5\n2\tb\t6\n", "whole text whole"),
    "no line end after the last row": ("id,n\r\n1,5\r\n2,6", "whole whole"),
    "quotation marks as text": ('id;name\n1;"Big" Joe\n2;a 6" nail\n', "whole text"),
    "quotation marks as text beside a quoted cell": ('id,name\n1,a 6" nail\n2,"a,b c"\n', "whole text"),
    "signs for numbers in the first row": ("card,cost,atk\nBolt,X,*\nBear,2,2\nElf,1,1\n", "text text text"),
    "a matrix without a corner": (",1,2,3\n1,0.5,1,2\n2,1,1,0.5\n", "whole decimal whole decimal"),
    "a head behind marks": ("#\tSounds\t\n#\tId\tName\n#\tint\tstring\n#\t-\tfile\n\t1\ta\n", "text whole text"),
    "pairs in a semicolon file": ("id;range\na;10,20\nb;5\n", "text text"),
    "a row called total": ("name,n\na,1\nb,2\ntotal,7\n", "text whole"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_is_typed_goes_back_as_it_came_and_changes_nothing_the_second_time(shape):
    text, types = SHAPES[shape]
    moved = Moved(text)
    assert " ".join(moved.types()) == types
    assert moved.written() == text
    assert Moved(text, moved.after).plan.changes == []


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        (['"310,320"', '"100,200"'], "“310,320” could be a number or a list."),
        (["1/2", "3/4"], "“1/2” could be a date, a fraction or a list."),
        (["03/04/2026", "05/06/2026"], "could be 2026-03-04 or 2026-04-03"),
        (["1.1", "1.10"], "may be versions"),
        (["5", "-", ""], "Both empty cells and “-” would mean none."),
        (["true", "TRUE", "false"], "“true” would come back as “TRUE”."),
    ],
)
def test_in_doubt_a_column_stays_text_and_is_marked(cells, doubt):
    text = "id,x\n" + "".join(f"{number},{cell}\n" for number, cell in enumerate(cells))
    moved = Moved(text)
    assert (moved.types(), moved.written(), moved.table.is_doubtful) == (["whole", "text"], text, True)
    assert doubt in moved.remarks


def test_a_respelt_number_is_named():
    moved = Moved("id,x\n1,1.50\n2,2\n3,.5\n4,1e-05\n")
    assert moved.rows() == [(1, 1.5), (2, 2), (3, 0.5), (4, 0.00001)]
    assert "“1.50” is stored as “1.5”." in moved.remarks


def test_a_number_late_in_a_column_of_words_makes_no_descriptions_of_them():
    moved = Moved("key,line\n" + "".join(f"{key},Hello\n" for key in (*"abcdefgh", 404)))
    assert (len(moved.rows()), moved.table.skipped) == (9, {})


def test_chances_are_no_versions():
    assert Moved("id,x\n1,0.9\n2,0.10\n3,0.1\n").rows() == [(1, 0.9), (2, 0.1), (3, 0.1)]


@pytest.mark.parametrize("text", ['id,name\n1,"open\n2,b\n', '"id","name"\n"1","say "hi" now"\n'])
def test_a_slip_in_a_file_that_quotes_is_refused(text):
    assert "quotation mark" in Moved(text).messages


def test_descriptions_become_help_and_other_notes_are_skipped_and_listed():
    head = "id,hp,name\nint,int,string\n번호,최대 체력,이름\n"
    moved = Moved(head + "1,5,a\n# later\n// 2,6,old\n_draft,,\nid,hp,name\n3,7,b\n합계,12,\n")
    assert [column.help for column in moved.after.tables["t"].data_columns] == ["번호", "최대 체력", "이름"]
    assert list(moved.table.skipped) == [2, 3, 5, 6, 7, 8, 10]
    assert moved.written() == head + "1,5,a\n3,7,b\n"
    assert "Rows 5, 6, 7, 8, 10 are not data" in moved.remarks
    assert "Row 6 starts like a comment and is skipped, but may be data." in moved.remarks


def test_ragged_rows_are_filled_and_a_wide_one_is_doubted():
    moved = Moved("id,a\n1\n2,b,3\n")
    assert moved.rows() == [(1, "", None), (2, "b", 3)]
    assert "Row 3 has more cells than the header." in moved.remarks


def test_a_game_that_splits_at_tabs_knows_no_quotes():
    assert Moved('id\tline\n1\t"Hi," she said\n').rows() == [(1, '"Hi," she said')]


def test_a_workbooks_cells_keep_their_types_and_its_empty_columns_are_dropped():
    day = datetime.datetime(2027, 2, 6, 10, 30)
    rows = [[None, "id", "opens", "rate", "boss", "lasts"], [None, 1001, day, 0.1 + 0.2, True, datetime.time(1, 30)]]
    moved = Moved({"t.xlsx": workbook(rows)})
    assert moved.types() == ["whole", "datetime", "decimal", "yes_no", "text"]
    assert moved.written() == "id,opens,rate,boss,lasts\n1001,2027-02-06 10:30:00,0.3,TRUE,01:30:00\n"
    assert Moved({"t.xlsx": workbook(rows)}, moved.after).plan.changes == []


def test_a_formula_without_a_value_refuses_all():
    moved = Moved({"a.csv": "id\n1\n", "t.xlsx": workbook([["id", "x"], [1, 2], [2, "=B2*2"]])})
    assert moved.places == [("t", 3, "x")]
