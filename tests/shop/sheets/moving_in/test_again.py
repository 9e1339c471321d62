"""The folder, imported again after the team has worked on it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from economy.changes import Add
from shop.sheets.cells import Origin
from shop.sheets.exporting import game_file
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposing import propose
from tests.own_tables import cells, with_edits
from tests.shop.sheets.files import retyped
from tests.shop.sheets.moving_in.moved import Moved


def again(first, second, **options):
    return Moved(second, Moved(first).after, **options)


def keyed(keys):
    return "id,n\n" + "".join(f"{key},1\n" for key in keys)


@pytest.mark.parametrize(
    ("keys", "order", "changes"),
    [("axbcde", "axbcde", 1), ("eabcd", "eabcd", 1), ("edcba", "edcba", 4), ("x", "abcdex", 1), ("db", "abcde", 0)],
)
def test_rows_take_the_order_of_a_file_that_has_most_of_them_and_few_move(keys, order, changes):
    moved = again(keyed("abcde"), keyed(keys))
    assert ("".join(row[0] for row in moved.rows()), len(moved.plan.changes)) == (order, changes)


def test_without_a_key_the_file_replaces_the_table_and_rows_keep_their_history():
    first = Moved("who,line,n\na,hi,1\na,hi,1\nb,yo,2\nc,bye,3\n")
    moved = Moved("who,line,n\nz,new,9\na,hi,1\na,hi,1\nb,yo,5\n", first.after)
    assert moved.rows() == [("z", "new", 9), ("a", "hi", 1), ("a", "hi", 1), ("b", "yo", 5)]
    assert [*moved.after.rows("t").uids][1:] == [*first.after.rows("t").uids][:3]
    assert moved.proposal.counts == {"created": 1, "updated": 1, "unchanged": 2, "deleted": 1}


@pytest.mark.parametrize("text", ["who,n\n", "other,thing\nx,y\n"])
def test_a_file_that_would_empty_a_table_without_a_key_is_refused(text):
    assert again("who,n\na,1\na,1\n", text).plan is None


_LINES = st.lists(st.tuples(st.sampled_from("abc"), st.integers(1, 2)), min_size=1, max_size=6)


@settings(max_examples=25)
@given(_LINES, _LINES)
def test_any_file_replaces_a_table_without_a_key_in_its_own_order(first, second):
    def text(rows):
        return "who,n\n" + "".join(f"{who},{n}\n" for who, n in rows)

    assert again(text([*first, first[0]]), text(second)).rows() == second


def test_open_choices_grow():
    first = "id,grade\n" + "".join(f"{number},{'AB'[number % 2]}\n" for number in range(6))
    moved = again(first, first + "6,S\n")
    assert moved.rows()[-1] == (6, "S") and "New choices for “grade”: “S”." in moved.remarks


def test_new_columns_and_tables_are_offered_and_taken_when_asked():
    first = "id,hp\nint,int\n번호,체력\n1,5\n"
    files = {"t.csv": "id,note,hp\nint,string,int\n번호,메모,최대 체력\n1,x,5\n", "biomes.csv": "id,name\na,b\n"}
    offered = again(first, files, new_tables=False)
    assert [heading.title for heading in offered.proposal.parts[0].unknown] == ["note"]
    assert (offered.proposal.ignored_sheets, offered.rows()) == (["biomes"], [(1, 5)])
    taken = again(first, files, new_columns=True)
    assert (taken.written(), taken.written("biomes")) == tuple(files.values())


def test_values_that_no_longer_fit_say_how_to_go_on():
    first, second = "id,hp\n1,5\n2,6\n", "id,hp\n1,5.5\n"
    refused = again(first, second)
    assert "let the column take a wider type: Decimal." in refused.messages
    widened = again(first, second, widen_types=True)
    assert (widened.types(), widened.rows()) == (["whole", "decimal"], [(1, 5.5), (2, 6)])


def test_a_new_mark_for_none_is_not_called_a_wider_type():
    first, second = "id,hp\n1,5\n2,6\n", "id,hp\n1,n/a\n"
    refused = again(first, second)
    assert "written in another way" in refused.messages and "wider type" not in refused.messages
    widened = again(first, second, widen_types=True)
    assert (widened.types(), widened.rows()) == (["whole", "whole"], [(1, None), (2, 6)])


def test_the_csv_targets_output_reads_back_with_rows_that_look_like_notes():
    first = Moved("id,t\na,x\nb,y\n").after
    game = with_edits(first, [Add("t", {"id": "_c", "t": "'=1"}), Add("t", {"id": "# d", "t": "z"})])
    assert Moved(Moved("id,t\n", game).written(), game, replace=True).plan.changes == []


_GAME = {
    "영웅.csv": "ID,최대 HP,note\n_a,0.30000000000000004,x\n_b,2,\n",
    "tips.csv": "tip,n\nRest,1\nRest,1\nBlock,2\n",
}


@pytest.mark.parametrize("file_format", ["xlsx", "zip"])
def test_our_own_download_changes_nothing_and_can_start_another_game(file_format):
    game = Moved(_GAME).after
    book = open_book("download", game_file(game, file_format, Origin("main", 1, "stamp")))
    assert propose(book, game, ImportOptions(WHOLE_GAME, replace=True)).plan().changes == []
    other = propose(book, Moved("id\n1\n").after, ImportOptions(WHOLE_GAME, new_tables=True))
    assert other.new_tables == []
    assert [cells(other.plan().after, name) for name in ("yeongung", "tips")] == [
        cells(game, "yeongung"),
        cells(game, "tips"),
    ]


def test_a_stale_download_of_a_table_without_a_key_keeps_a_colleagues_row():
    exported = Moved(_GAME).after
    book = open_book("x", retyped(game_file(exported, "xlsx", Origin("main", 1, "stamp")), "tips", "Block", n=7))
    now = with_edits(exported, [Add("tips", {"tip": "Run", "n": 3})])
    after = propose(book, now, ImportOptions(WHOLE_GAME), exported).plan().after
    assert cells(after, "tips") == [("Rest", 1), ("Rest", 1), ("Block", 7), ("Run", 3)]
