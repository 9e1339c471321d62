"""Translations stay with their cells through renames, deletions, undo and merges, and know when they are stale."""

import pytest

from economy.changes import Refused, plan_edits
from economy.changes.diff import diff
from economy.changes.merge import Side, Typed, merge
from economy.changes.reverting import reverting_edits
from economy.languages.texts import text_in, texts_of
from tests.building import TRANSLATED, add, change, delete, edited, row_of, sample_snapshot
from tests.own_tables import hero_snapshot

DAGGER, ENGLISH = "dagger.basic", "A light dagger, handed out at the entrance ceremony."
RECORD = ("en", "items", DAGGER, "description")


@pytest.fixture
def game():
    return sample_snapshot(TRANSLATED)


@pytest.fixture
def cast():
    return edited(
        hero_snapshot(),
        add("languages", code="en", is_source=True),
        add("languages", code="ja"),
        add("translated_columns", table="Heroes", column="Name"),
        add("translations", language="JA", table="heroes", key="ARI", column="name", text="アリ"),
    )


def read(snapshot, key, column, code, table="items"):
    return text_in(snapshot, table, row_of(snapshot, table, key), column, code)


def unfinished(snapshot, code="en"):
    language = row_of(snapshot, "languages", code)
    states = {(text.key, text.of.column.name): text.state(snapshot, language) for text in texts_of(snapshot)}
    return {cell: state for cell, state in states.items() if state != "ok"}


def undone(before, after):
    return plan_edits(after, reverting_edits(after, diff(before, after))).after


def test_the_academy_is_whole_in_english(game):
    assert unfinished(game) == {}
    assert [read(game, DAGGER, "description", code) for code in ("en", "ko")] == [
        ENGLISH,
        "입학식에서 나눠 주는 가벼운 단검.",
    ]
    assert [read(game, DAGGER, "name", code) for code in ("en", "ko", "fr")] == [
        "Novice Dagger",
        "견습 단검",
        "견습 단검",
    ]


def test_without_languages_a_reader_gets_the_english_name_and_the_description_as_it_is(sample):
    assert read(sample, DAGGER, "name", "en") == "Novice Dagger"
    assert read(sample, DAGGER, "description", "en") == row_of(sample, "items", DAGGER).description


def test_fallbacks_are_tried_in_order_and_a_ring_of_them_ends_at_the_source(game):
    game = edited(
        game,
        add("languages", code="de", fallback="en"),
        add("languages", code="de-AT", fallback="de"),
        add("languages", code="es", fallback="pt"),
        add("languages", code="pt", fallback="es"),
        add("translations", language="de", table="items", key=DAGGER, column="name", text="Dolch"),
    )
    assert [read(game, DAGGER, column, "de-AT") for column in ("name", "description")] == ["Dolch", ENGLISH]
    assert read(game, DAGGER, "name", "es") == "견습 단검"


@pytest.mark.parametrize(
    ("step", "table", "key", "column"),
    [
        (change("heroes", "ari", id="aria"), "heroes", "aria", "name"),
        (change("own_columns", ("heroes", "name"), name="called"), "heroes", "ari", "called"),
        (change("own_tables", "heroes", name="cast"), "cast", "ari", "name"),
    ],
)
def test_a_rename_is_followed_undone_and_merged(cast, step, table, key, column):
    renamed = edited(cast, step)
    assert read(renamed, key, column, "ja", table) == "アリ"
    assert undone(cast, renamed) == cast
    theirs = edited(cast, change("translations", ("ja", "heroes", "ari", "name"), text="アリア"))
    for sides in ((renamed, theirs), (theirs, renamed)):
        merged = merge(cast, *sides)
        assert merged.conflicts == [] and read(merged.plan.after, key, column, "ja", table) == "アリア"


def test_a_new_translation_meets_its_renamed_row_in_a_merge(cast):
    ours = edited(cast, change("heroes", "bo", id="bob"))
    theirs = edited(cast, add("translations", language="ja", table="heroes", key="bo", column="name", text="ボー"))
    assert read(merge(cast, ours, theirs).plan.after, "bob", "name", "ja", "heroes") == "ボー"


@pytest.mark.parametrize(
    "steps",
    [
        [delete("own_columns", ("heroes", "name"))],
        [delete("heroes", "ari"), delete("hero_skills", ("ari", 1)), delete("hero_skills", ("ari", 2))],
    ],
)
def test_translations_go_with_their_cell_and_come_back_with_an_undo(cast, steps):
    after = edited(cast, *steps)
    assert list(after.rows("translations")) == []
    assert undone(cast, after) == cast


@pytest.mark.parametrize("column", ["name", "description"])
def test_a_changed_source_makes_its_translation_stale_until_it_is_changed_back(game, column):
    after = edited(game, change("items", DAGGER, **{column: "새 글"}))
    assert unfinished(after) == {(DAGGER, column): "stale"}
    assert undone(game, after) == game
    back = edited(after, change("items", DAGGER, **{column: getattr(row_of(game, "items", DAGGER), column)}))
    assert unfinished(back) == {}
    assert unfinished(edited(after, change("translations", ("en", "items", DAGGER, column), translated_from=""))) == {}


def test_a_new_english_name_in_the_items_own_row_is_up_to_date(game):
    assert unfinished(edited(game, change("items", DAGGER, name="비수", name_en="Dirk"))) == {}
    stale = edited(game, change("items", DAGGER, name="비수"))
    mended = edited(stale, change("items", DAGGER, name_en="Dirk"))
    assert unfinished(mended) == {}
    assert undone(stale, mended) == stale
    elsewhere = edited(game, change("items", DAGGER, weight=3))
    assert unfinished(merge(game, elsewhere, mended).plan.after) == {}
    assert unfinished(merge(game, elsewhere, stale).plan.after) == {(DAGGER, "name"): "stale"}


def test_undoing_an_english_name_does_not_translate_a_name_that_has_changed_since(game):
    reworded = edited(game, change("items", DAGGER, name_en="Knife"))
    stale = edited(reworded, change("items", DAGGER, name="비수"))
    after = plan_edits(stale, reverting_edits(stale, diff(game, reworded))).after
    assert (read(after, DAGGER, "name", "en"), unfinished(after)) == ("Novice Dagger", {(DAGGER, "name"): "stale"})


def test_a_translation_of_the_old_source_is_stale_after_a_merge(game):
    ours = edited(game, change("translations", ("en", "items", DAGGER, "description"), text="A light blade."))
    theirs = edited(game, change("items", DAGGER, description="무거운 단검."))
    assert unfinished(merge(game, ours, theirs).plan.after) == {(DAGGER, "description"): "stale"}


def test_a_stale_translation_that_is_typed_over_is_up_to_date_until_that_is_undone(game):
    stale = edited(game, change("items", DAGGER, description="무거운 단검."))
    mended = edited(stale, change("translations", RECORD, text="A heavy dagger."))
    assert unfinished(mended) == {}
    assert undone(stale, mended) == stale
    old_source = row_of(stale, "translations", RECORD).translated_from
    for cells in ({"text": "A blade.", "translated_from": old_source}, {"text": ENGLISH}, {"note": "Asked."}):
        assert unfinished(edited(stale, change("translations", RECORD, **cells))) == {(DAGGER, "description"): "stale"}


@pytest.mark.parametrize(
    ("answer", "words", "is_stale"),
    [(Side.OURS, "A heavy dagger.", False), (Side.THEIRS, "A light blade.", True), (Typed("Heavy."), "Heavy.", False)],
)
def test_two_translations_are_one_conflict_and_the_chosen_one_keeps_its_source(game, answer, words, is_stale):
    ours = edited(
        game,
        change("items", DAGGER, description="무거운 단검."),
        change("translations", RECORD, text="A heavy dagger."),
    )
    theirs = edited(game, change("translations", RECORD, text="A light blade."))
    [conflict] = merge(game, ours, theirs).conflicts
    after = merge(game, ours, theirs, {conflict.name: answer}).plan.after
    assert (read(after, DAGGER, "description", "en"), bool(unfinished(after))) == (words, is_stale)


def test_an_english_name_that_was_reworded_for_the_old_name_is_stale_after_a_merge(game):
    sides = edited(game, change("items", DAGGER, name="비수")), edited(game, change("items", DAGGER, name_en="Knife"))
    for ours, theirs in (sides, sides[::-1]):
        assert unfinished(merge(game, ours, theirs).plan.after) == {(DAGGER, "name"): "stale"}


def test_translations_share_the_fate_of_a_row_that_one_draft_deleted(cast):
    record = ("ja", "heroes", "ari", "name")
    gone = edited(cast, delete("heroes", "ari"), delete("hero_skills", ("ari", 1)), delete("hero_skills", ("ari", 2)))
    changed, reworded = (
        edited(cast, change("heroes", "ari", name="Aria")),
        edited(cast, change("translations", record, text="ア")),
    )
    for ours, theirs, keep, drop in ((gone, changed, Side.THEIRS, Side.OURS), (changed, gone, Side.OURS, Side.THEIRS)):
        assert read(merge(cast, ours, theirs, otherwise=keep).plan.after, "ari", "name", "ja", "heroes") == "アリ"
        assert list(merge(cast, ours, theirs, otherwise=drop).plan.after.rows("translations")) == []
    for sides in ((gone, reworded), (reworded, gone)):
        merged = merge(cast, *sides)
        assert (merged.conflicts, list(merged.plan.after.rows("translations"))) == ([], [])
    cleared = edited(cast, delete("translations", record), change("heroes", "ari", id="aria"))
    assert list(merge(cast, changed, cleared).plan.after.rows("translations")) == []


def test_a_draft_that_deleted_both_a_row_and_a_language_merges_without_a_question(cast):
    gone = edited(cast, delete("heroes", "ari"), delete("hero_skills", ("ari", 1)), delete("hero_skills", ("ari", 2)))
    gone = edited(gone, delete("languages", "ja"))
    for sides in ((gone, cast), (cast, gone)):
        merged = merge(cast, *sides)
        assert (merged.conflicts, diff(gone, merged.plan.after)) == ([], [])


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"column": "name"}, "This translation is the column English name of Items."),
        ({"column": "name_en"}, "is a translation itself"),
        ({"column": "weight"}, "Weight of Items cannot be translated"),
        ({"column": "nmae"}, "nmae"),
        ({"key": "nothing"}, "Items has no “nothing”."),
        ({"table": "itms"}, "itms"),
        ({"language": "fr"}, "fr"),
    ],
)
def test_a_translation_of_nothing_or_a_second_english_name_is_refused(game, cells, why):
    values = {"language": "en", "table": "items", "key": DAGGER, "column": "name", "text": "Knife"} | cells
    with pytest.raises(Refused) as refused:
        edited(game, add("translations", **values))
    assert any(why in str(problem.message) for problem in refused.value.problems)


def test_a_column_named_after_a_language_is_its_translation(cast):
    game = edited(cast, add("own_columns", table="skills", name="name_ja", type="text"))
    game = edited(game, add("translated_columns", table="skills", column="name"), change("skills", 1, name_ja="斬り"))
    assert read(game, 1, "name", "ja", "skills") == "斬り"
    assert unfinished(game, "ja") == {("2", "name"): "missing", ("bo", "name"): "missing"}
