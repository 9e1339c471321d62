"""What is refused, what follows a rename, and copies."""

from datetime import UTC, date, datetime

import pytest

from economy.changes import Refused, plan_edits
from economy.changes.diff import diff
from economy.changes.merge import merge
from economy.changes.reverting import reverting_edits
from economy.modules.calendar.copying import copying_edits, repeating_edits
from economy.text.numbers import BadValue
from tests.building import add, change, delete, edited, row_of
from tests.economy.modules.calendar.games import cell_at, day, event, heroes, only, percent, sets, store
from tests.economy.modules.games import found
from tests.own_tables import cells, with_edits

PRICE = ("merchant_offers", "buy", "price")
NEW_YORK = add("game_settings", name="time_zone", value="America/New_York")


def timed(starts, ends=""):
    return add("events", id="sale", name="Sale", starts=starts, ends=ends)


@pytest.mark.parametrize(
    ("step", "column", "words"),
    [
        (timed("2090-01-02", "2090-01-01"), "ends", "The end must be after the start."),
        (timed("2090-01-02", "2090-01-02"), "ends", "The end must be after the start."),
        (timed("2027-03-14 02:30"), "starts", "There is no 2027-03-14 02:30 in America/New_York: the clocks skip it."),
        (timed("2027-11-07 01:30"), "starts", "comes twice in America/New_York"),
        (timed("2090-01-01 00:00:00.0001"), "starts", "milliseconds"),
        (event("x", share=101), "share", "the most is 100"),
        (
            percent("e", "heroes", "bo", "name", 80),
            "column",
            "A percent needs a number, and name is of the type “Text”",
        ),
        (percent("e", "heroes", "bo", "ultimate", 80), "column", "of the type “Reference”"),
        (percent("e", "constants", "word", "value", 80), "column", "“fire” is none"),
        (percent("e", *PRICE, "-20"), "value", "For 20% off, write 80."),
        (percent("e", *PRICE, "+20%"), "value", "without a sign"),
        (percent("e", *PRICE, ""), "value", "is not a percent"),
        (percent("e", *PRICE, "half"), "value", "“half” is not a number"),
        (sets("e", *PRICE, "1.5"), "value", "not a whole number"),
        (sets("e", *PRICE, ""), "value", "Price needs a value."),
        (sets("e", "merchant_offers", "buy", "item", "axe"), "value", "Items has no “axe”."),
        (sets("e", "merchant_offers", "gone", "price", 1), "key", "Merchant offers has no “gone”."),
        (sets("e", "merchant_offers", "buy", "prize", 1), "column", "has no column “prize”"),
        (sets("e", "merchant_offers", "buy", "", 1), "column", "Name the column"),
        (sets("e", "merchant_offers", "buy", "id", "x"), "column", "part of the key"),
        (sets("e", "merchant_offers", "buy", "note", "x"), "column", "is for the team"),
        (sets("e", "heros", "bo", "hp", 1), "table", "There is no table “heros”. Did you mean"),
        (sets("e", "events", "e", "share", 1), "table", "sets the game up"),
        (sets("e", "modules", "calendar", "on", "no"), "table", "sets the game up"),
        (sets("e", "tips", "Rest/1", "weight", 2), "key", "fits several rows"),
        (sets("none", *PRICE, 1), "event", "Events has no “none”"),
        (only("e", "settings", "shopSlots"), "key", "must always exist"),
        (add("event_changes", event="e", table="heroes", key="bo", column="hp", how="only"), "column", "whole row"),
    ],
)
def test_bad_input_names_its_cause(step, column, words):
    game = heroes(NEW_YORK, event("e"), add("constants", name="word", value="fire"))
    with pytest.raises(Refused) as refused:
        edited(game, step)
    (problem,) = refused.value.problems
    assert problem.column == column and words in str(problem.message)


def test_times_are_typed_and_shown_in_the_games_zone_and_stay_the_same_moment_in_another():
    game = heroes(NEW_YORK, timed("2090-01-01 09:00"), sets("sale", "levels", 1, "opens", "2090-02-01 09:00"))
    assert row_of(game, "events", "sale").starts == "2090-01-01T14:00:00Z"
    moved = edited(game, change("game_settings", "time_zone", value="Asia/Seoul"))
    assert moved.tables["events"].column_by_name["starts"].type.show("2090-01-01T14:00:00Z") == "2090-01-01 23:00"
    assert [cell_at(each, 2, "levels", 1, "opens") for each in (game, moved)] == ["2090-02-01T14:00:00Z"] * 2


def changes(snapshot):
    return sorted(row[1:] for row in cells(snapshot, "event_changes"))


def test_two_spellings_of_one_cell_are_one_change():
    game = store(event("e"), sets("e", "Merchant offers", " BUY", "Price", 90))
    assert changes(game) == [(*PRICE, "set", "90")]
    with pytest.raises(Refused, match="already has"):
        edited(game, percent("e", "merchantOffers", "buy", "price", 90))


def planned():
    return heroes(
        event("e"),
        add("custom_categories", name="relic", counts_as="armor"),
        sets("e", "items", "shield", "category", "relic"),
        percent("e", "heroes", "ari", "hp", 50),
        sets("e", "heroes", "bo", "rivals", "bo, ari"),
        sets("e", "hero_skills", "ari/2", "skill", 1),
        sets("e", "tips", "Block/3", "weight", 4),
        percent("e", "constants", "base", "value", 50),
    )


RENAMES = {
    "row": (change("heroes", "ari", id="aria"), {"aria", "bo, aria", "aria/2"}),
    "number": (change("skills", 1, id=7), {"7"}),
    "column": (change("own_columns", ("heroes", "hp"), name="life"), {"life"}),
    "table": (change("own_tables", "heroes", name="cast"), {"cast"}),
    "constant": (change("constants", "base", name="start"), {"start"}),
    "choice": (change("custom_categories", "relic", name="artifact"), {"artifact"}),
    "keyless": (lambda game: change("tips", [*game.rows("tips")][2].uid, text="Parry")(game), {"Parry/3"}),
}


def words_in(snapshot):
    return {word for row in changes(snapshot) for word in row}


@pytest.mark.parametrize("kind", RENAMES)
def test_a_rename_follows_into_events_and_back_with_undo(kind):
    before, (step, words) = planned(), RENAMES[kind]
    after = edited(before, step)
    assert words_in(after) - words_in(before) == words
    assert not found(after, "event-change-broken")
    assert with_edits(after, reverting_edits(after, diff(before, after))) == before


def test_swapped_keys_keep_their_changes():
    game = store(event("e"), sets("e", *PRICE, 90), sets("e", "merchant_offers", "guard", "price", 9))
    swapped = edited(game, change(*PRICE[:2], id="guard"), change("merchant_offers", "guard", id="buy"))
    assert cell_at(swapped, 1, *PRICE) == 9


@pytest.mark.parametrize("kind", RENAMES)
def test_a_rename_follows_into_changes_that_were_made_later_or_in_another_draft(kind):
    base, (step, _) = planned(), RENAMES[kind]
    renamed = edited(base, step)

    def with_copy(game):
        return with_edits(game, copying_edits(game, row_of(game, "events", "e"), day(7)))

    theirs = with_copy(base)
    for sides in ((renamed, theirs), (theirs, renamed)):
        merged = merge(base, *sides)
        assert not merged.conflicts and changes(merged.plan.after) == changes(with_copy(renamed))
    later = with_copy(renamed)
    assert changes(with_edits(later, reverting_edits(later, diff(base, renamed), renamed))) == changes(theirs)


@pytest.mark.parametrize("kind", RENAMES)
def test_a_change_that_only_followed_a_rename_is_nobodys_edit(kind):
    base, (step, _) = planned(), RENAMES[kind]
    renamed = edited(base, step)
    cleared = edited(base, *(delete("event_changes", row[:4]) for row in cells(base, "event_changes")))
    for sides in ((renamed, cleared), (cleared, renamed)):
        merged = merge(base, *sides)
        assert not merged.conflicts and changes(merged.plan.after) == []
    both = edited(cleared, step)
    assert changes(with_edits(both, reverting_edits(both, diff(base, cleared), cleared))) == changes(renamed)


def test_a_merge_with_a_change_to_a_deleted_row_gives_the_finding():
    base = store(event("e"))
    ours, theirs = edited(base, delete(*PRICE[:2])), edited(base, sets("e", *PRICE, 90))
    merged = merge(base, ours, theirs)
    assert merged.whole and len(found(merged.plan.after, "event-change-broken")) == 1


def test_deleting_a_broken_change_can_be_undone():
    broken = edited(store(event("e"), sets("e", *PRICE, 90)), delete(*PRICE[:2]))
    mended = edited(broken, delete("event_changes", ("e", *PRICE)))
    assert with_edits(mended, reverting_edits(mended, diff(broken, mended))) == broken


def test_a_weekly_event_keeps_its_time_on_the_clock_and_can_be_made_longer():
    game = store(NEW_YORK, timed("2027-03-05 18:00", "2027-03-08 06:00"), percent("sale", *PRICE, 80))
    sale = row_of(game, "events", "sale")
    game = with_edits(game, repeating_edits(game, sale, date(2027, 3, 18)))
    game = with_edits(game, repeating_edits(game, sale, date(2027, 3, 19)))
    assert [(each.id, each.starts, each.ends) for each in game.rows("events")] == [
        ("sale", "2027-03-05T23:00:00Z", "2027-03-08T11:00:00Z"),
        ("sale-2027-03-12", "2027-03-12T23:00:00Z", "2027-03-15T10:00:00Z"),
        ("sale-2027-03-19", "2027-03-19T22:00:00Z", "2027-03-22T10:00:00Z"),
    ]
    assert changes(game) == [(*PRICE, "percent", "80")] * 3


@pytest.mark.parametrize(
    ("starts", "ends", "until", "words"),
    [
        ("2027-03-07 02:30", "2027-03-08", date(2027, 4, 1), "There is no 2027-03-14 02:30"),
        ("2027-03-07", "", date(2027, 4, 1), "without an end"),
        ("2027-03-07", "2027-03-15", date(2027, 4, 1), "more than a week"),
        ("2027-03-07", "2027-03-08", date(2027, 3, 13), "would start after 2027-03-13"),
        ("2027-03-07", "2027-03-08", date(9999, 1, 1), "at most 156 times"),
        ("9999-12-20", "9999-12-27", date(9999, 12, 31), "outside the years"),
    ],
)
def test_what_cannot_repeat_says_why(starts, ends, until, words):
    game = store(NEW_YORK, timed(starts, ends))
    with pytest.raises(BadValue, match=words):
        repeating_edits(game, row_of(game, "events", "sale"), until)


def test_copies_on_one_day_get_ids_of_their_own():
    game = store(event("sale", share=10))
    for hour in (1, 2):
        start = datetime(2091, 5, 1, hour, tzinfo=UTC)
        game = plan_edits(game, copying_edits(game, row_of(game, "events", "sale"), start)).after
    assert [(each.id, each.ends, each.share) for each in game.rows("events")][1:] == [
        ("sale-2091-05-01", "2091-05-03T01:00:00Z", 10),
        ("sale-2091-05-01.2", "2091-05-03T02:00:00Z", 10),
    ]
