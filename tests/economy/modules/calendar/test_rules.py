"""Every period is checked."""

import gc
import json
import random
import weakref
from dataclasses import replace

import pytest

from economy.changes import Refused, plan_edits
from economy.checks import Rules, patience, raised_and_cleared, validate
from economy.checks.validation import validate_at, validate_so_far
from economy.export import ExportBlocked, data_file, export_files
from economy.modules.calendar.periods import MOST_COMBINATIONS
from economy.tables import timing
from economy.tables.module import Module
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from tests.building import add, change, delete, edited
from tests.economy.modules.calendar.games import day, event, heroes, only, percent, sets, store
from tests.economy.modules.games import found

PRICE, PAYOUT = ("merchant_offers", "buy", "price"), ("merchant_offers", "sell", "amount")
NAMED_CHECK = add("checks", id="dear", table=PRICE[0], condition="OR(price = 1, price > item.tier * 30)")
LOOP = "merchant-profit-loop"


def two_sales(*steps, second=(2, 5), **values):
    """The sword costs 80 in one and sells back for 84 in the other."""
    sales = event("cheap", 0, 3), event("rich", *second, **values)
    return store(*sales, percent("cheap", *PRICE, 80), percent("rich", *PAYOUT, 120), *steps)


def codes(findings):
    return sorted(finding.code for finding in findings)


def accepted(snapshot, finding):
    return edited(snapshot, add("accepted_warnings", finding=finding.name, reason="x", fingerprint=finding.fingerprint))


@pytest.fixture
def set_clock(monkeypatch):
    return lambda number: monkeypatch.setattr(timing, "now", lambda: day(number))


def test_two_sales_that_are_safe_alone_block_the_export_where_they_meet():
    assert not list(validate(two_sales(second=(3, 5))))
    game = two_sales()
    (finding,) = validate(game).errors
    assert (finding.code, finding.events, finding.spans) == (LOOP, ("cheap", "rich"), ((day(2), day(3)),))
    assert finding.message.startswith("During Cheap + Rich, 2090-01-03 00:00 to 2090-01-04 00:00 (UTC): ")
    assert finding.mend is None
    with pytest.raises(ExportBlocked):
        export_files(game)


def test_a_test_is_checked_with_and_without_it_unless_nobody_is_in_it():
    assert codes(validate(two_sales(share=0.5))) == [LOOP]
    assert not list(validate(two_sales(share=0)))
    # Only the players outside the test meet the loop.
    rescue = event("rescue", 0, 9, share=99), sets("rescue", "merchant_offers", "sell", "price", 2)
    assert codes(validate(two_sales(*rescue))) == [LOOP]


def test_a_finding_stands_once_and_names_only_the_events_that_it_needs():
    season = event("season", -5, None), percent("season", "merchant_offers", "guard", "price", 90)
    tests = [step for n in "ab" for step in (event(n, share=50), sets(n, "items", "shield", "name", "Buckler"))]
    again = event("rich2", 0.5, 1), percent("rich2", *PAYOUT, 120)
    (finding,) = validate(two_sales(*season, *tests, *again))
    assert finding.events == ("cheap", "rich2", "rich")
    assert finding.spans == ((day(0.5), day(1)), (day(2), day(3)))


def test_what_is_wrong_as_edited_is_not_told_again_for_events():
    game = two_sales(change("merchant_offers", "sell", amount=101))
    assert [(each.code, each.events) for each in validate(game)] == [(LOOP, ())]


def test_what_is_over_no_longer_blocks_though_the_snapshot_is_the_same(set_clock):
    game = two_sales()
    set_clock(2.9)
    with pytest.raises(ExportBlocked):
        export_files(game)
    set_clock(3)
    assert not list(validate(game))
    files = export_files(game)
    set_clock(100)
    assert export_files(two_sales()) == files
    set_clock(0)
    with pytest.raises(ExportBlocked):
        export_files(game)


def test_one_time_can_be_checked_alone_also_in_the_past(set_clock):
    set_clock(100)
    game = two_sales(share=10)
    assert [codes(validate_at(game, day(time))) for time in (1, 2, 3)] == [[], [LOOP], []]
    # As edited the loop is there, but the offer that closes it is not always.
    limited = store(change(*PAYOUT[:2], amount=101), event("e"), only("e", *PAYOUT[:2]))
    assert [codes(validate_at(limited, day(time))) for time in (1, 2)] == [[LOOP], []]


def test_an_accepted_warning_outlasts_its_first_dates_and_returns_with_other_values(set_clock):
    weeks = [step for n in range(3) for step in (event(f"w{n}", 7 * n, 7 * n + 2), percent(f"w{n}", *PRICE, 90))]
    game = store(event("season", 0, 30), percent("season", *PRICE, 95), *weeks)
    (finding,) = validate(game).warnings
    assert (finding.code, len(finding.spans)) == ("event-changes-stack", 3)
    assert "Merchant offers › buy › Price is changed several times at once: ×95%, ×90%." in finding.message
    game = accepted(game, finding)
    (row,) = game.rows("accepted_warnings")
    title = row_title(game, game.tables["accepted_warnings"], row)
    assert str(title) == "Merchant offers › buy: Several events change one cell at once."
    set_clock(10)
    assert [(each.accepted, len(each.spans)) for each in validate(game)] == [(True, 1)]
    deeper = edited(game, change("event_changes", ("w2", *PRICE), value="85"))
    assert codes(validate(deeper).warnings) == ["event-changes-stack"]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ((event("b", 1, 3, share=1), sets("b", *PRICE, 91)), ["event-sets-clash"]),
        ((event("b", 1, 3), sets("b", *PRICE, "90.0")), []),
        ((event("b", 2, 3), sets("b", *PRICE, 91)), []),
        ((event("b", 1, 3), percent("b", *PRICE, 99)), ["event-changes-stack"]),
    ],
)
def test_two_changes_to_one_cell(second, expected):
    findings = validate(store(event("a", share=10), sets("a", *PRICE, 90), *second))
    assert codes(findings) == expected
    assert bool(findings.errors) == (expected == ["event-sets-clash"])


def test_a_reference_to_a_row_that_does_not_exist_then_is_an_error_with_a_mend():
    game = store(event("e"), only("e", "items", "shield"))
    (finding,) = validate(game).errors
    assert (finding.code, finding.key, finding.column) == ("event-row-missing", "guard", "item")
    assert finding.events == ("e",)
    assert "Outside E, until 2090-01-01 00:00, from 2090-01-03 00:00 on (UTC)" in finding.message
    assert "names Shield, which does not exist then" in finding.message
    assert not list(validate(plan_edits(game, finding.mend.edits).after))


def test_what_is_wrong_without_limited_rows_names_their_events():
    tab = add("merchant_categories", id="winter", name="Winter"), change("merchant_offers", "guard", category="winter")
    others = event("other", 5, 6), only("other", *PAYOUT[:2])
    (finding,) = found(
        store(*tab, *others, event("e"), only("e", "merchant_offers", "guard")), "merchant-empty-category"
    )
    assert finding.events == ("e",) and finding.message.startswith("Outside E, until 2090-01-01 00:00, from")


def test_so_is_one_that_an_event_sets_and_one_of_an_own_table():
    limited = event("e"), only("e", "items", "shield"), only("e", "merchant_offers", "guard")
    game = store(*limited, event("swap", 1, 4), sets("swap", "merchant_offers", "buy", "item", "shield"))
    assert [(each.key, each.events, each.spans) for each in validate(game).errors] == [
        ("buy", ("swap",), ((day(2), day(4)),))
    ]
    errors = validate(heroes(event("e"), only("e", "skills", 2))).errors
    assert {(each.code, each.key) for each in errors} == {("event-row-missing", key) for key in ("bo", "ari/2", "bo/1")}


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        (percent("e", "merchant_offers", "buy", "amount", 10), "event-value-unfit", "too small: the least is 1"),
        (sets("e", "merchant_offers", "buy", "currency", "gold"), "event-value-unfit", "not both"),
        (percent("e", "constants", "base", "value", 33.3), "formula-error", "not a whole number"),
        (sets("e", "heroes", "bo", "hp", 5), "strong", "Too weak"),
        (sets("e", "items", "ari", "name", "X"), "event-value-unfit", "This item comes from Heroes"),
    ],
)
def test_values_formulas_and_a_teams_checks_are_judged_during_events(step, code, words):
    check = add("checks", id="strong", table="heroes", condition="hp > 50", severity="error", message="Too weak")
    source = add("item_sources", table="heroes", id_column="id", name_column="name")
    finding, *_ = validate(heroes(check, source, event("e"), step)).errors
    assert (finding.code, finding.events) == (code, ("e",))
    assert words in finding.message


def test_a_teams_levels_hold_during_events():
    game = two_sales(add("rule_levels", code=LOOP, level="warning"))
    assert (codes(validate(game).errors), codes(validate(game).warnings)) == ([], [LOOP])


def test_past_the_limit_validation_says_so_and_blocks():
    def tests(count):
        return store(*(s for n in range(count) for s in (event(f"t{n}", share=5), only(f"t{n}", *PRICE[:2]))))

    (finding,) = validate(tests(60)).errors
    assert finding.code == "calendar-too-many-combinations"
    assert f"more than {MOST_COMBINATIONS:,} combinations" in finding.message
    with pytest.raises(Refused, match="always an error"):
        edited(tests(1), add("rule_levels", code=finding.code, level="off"))


def test_events_that_are_over_do_not_count_towards_the_limit(set_clock, monkeypatch):
    monkeypatch.setattr("economy.modules.calendar.rules.MOST_COMBINATIONS", 4)
    weeks = (s for n in range(5) for s in (event(f"w{n}", 7 * n, 7 * n + 2), sets(f"w{n}", *PRICE, 90 + n)))
    game = store(*weeks)
    (finding,) = validate(game).errors
    assert (finding.code, finding.events) == ("calendar-too-many-combinations", ("w3",))
    set_clock(10)
    assert not validate(game).errors
    assert json.loads(data_file(game))["EVENT_PATCHES"][-1]["events"] == ["w4"]


def test_a_past_that_no_export_can_carry_is_named(set_clock):
    game = store(*(s for n in range(20) for s in (event(f"t{n}", share=5), only(f"t{n}", *PRICE[:2]))))
    set_clock(10)
    (finding,) = validate(game).errors
    assert "more than 10,000" in finding.message and "Delete events that are over" in finding.message


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (delete("heroes", "bo"), "Heroes has no “bo”"),
        (delete("own_columns", ("heroes", "hp")), "Heroes has no column “hp”"),
        (change("own_columns", ("heroes", "hp"), type="text"), "A percent needs a number"),
    ],
)
def test_a_change_to_what_is_gone_is_an_error_until_its_event_is_over(step, words, set_clock):
    game = edited(heroes(event("e"), percent("e", "heroes", "bo", "hp", 200)), step)
    (finding,) = found(game, "event-change-broken")
    assert finding.severity == "error" and words in finding.message
    assert not found(plan_edits(game, finding.mend.edits).after, "event-change-broken")
    set_clock(2)
    assert [each.severity for each in found(game, "event-change-broken")] == ["warning"]


def test_a_rule_runs_only_for_events_that_change_what_it_reads_and_once_for_copies():
    seen = []

    def rule(snapshot):
        seen.append(snapshot.rows("items").find("sword").name)
        return ()

    copies = [s for n in range(3) for s in (event(f"c{n}", n, n + 1), sets(f"c{n}", "items", "sword", "name", "Saber"))]
    plain = store(*copies, event("sale", 5, 6), percent("sale", *PRICE, 90))
    spy = Module("spy", Message("Spy"), Message("Spy"), (), parts=(Rules((rule,)),), on_by_default=True)
    game = Snapshot(replace(plain.declared, modules={**plain.declared.modules, "spy": spy}), plain.by_table)
    validate(game)
    validate(game := edited(game, change(*PRICE[:2], price=120)))
    assert seen == ["Sword", "Saber"]
    validate(edited(game, change("items", "shield", tier=2)))
    assert seen == ["Sword", "Saber"] * 2


def test_a_page_does_not_wait_for_a_long_check_and_each_try_gets_further(monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 0)
    game = two_sales()
    tries = [validate_so_far(game) for _ in range(5)]
    assert [(each.checking, codes(each)) for each in tries] == [(True, [])] * 4 + [(False, [LOOP])]
    # A preview that is not through does not take the loop for mended.
    assert raised_and_cleared(tries[-1], validate_so_far(edited(game, change(*PRICE[:2], price=99)))) == ([], [])
    assert codes(validate(edited(game, change(*PRICE[:2], price=98)))) == [LOOP]


@pytest.mark.parametrize("seed", range(3))
def test_what_is_kept_from_earlier_revisions_equals_a_fresh_check(seed):
    dice = random.Random(seed)
    game = edited(two_sales(event("t", 1, 9, share=5), only("t", "merchant_offers", "guard")), NAMED_CHECK)
    steps = [
        lambda: change(*PRICE[:2], price=dice.randint(60, 130)),
        lambda: change(*PAYOUT[:2], limit=dice.choice([None, 3])),
        lambda: change("items", "sword", tier=dice.randint(1, 3)),
        lambda: change("currencies", "gold", maximum=dice.choice([None, 75, 90])),
        lambda: change("event_changes", ("cheap", *PRICE), value=str(dice.randint(50, 120))),
        lambda: change("events", "rich", starts=day(dice.randint(1, 4))),
        lambda: change("merchant_offers", "guard", item=dice.choice(["sword", "shield"])),
    ]
    seen = set()
    for _ in range(30):
        game = edited(game, dice.choice(steps)())
        fresh = Snapshot.of(game.declared, {name: game.by_uid(name).values() for name in game.tables})
        assert [(each.name, each.message) for each in validate(game)] == [(f.name, f.message) for f in validate(fresh)]
        seen |= {each.code for each in validate(game) if each.spans}
    assert len(seen) > 1


def test_a_percent_of_an_empty_cell_is_a_warning_until_the_cell_is_filled_or_the_event_is_over(set_clock):
    code, game = "event-percent-of-empty", store(event("e"), percent("e", "currencies", "gold", "maximum", 200))
    (finding,) = found(game, code)
    assert "Currencies › Gold › Most held" in finding.message and finding.place.row.column == "maximum"
    assert not found(edited(game, change("currencies", "gold", maximum=9999)), code)
    assert not found(edited(game, event("f"), sets("f", "currencies", "gold", "maximum", 9999)), code)
    set_clock(2)
    assert not found(game, code)


def test_checking_the_periods_of_many_revisions_frees_the_old_ones():
    game, revisions = store(event("sale"), percent("sale", "merchant_offers", "buy", "price", 90)), []
    for price in range(101, 121):
        game = edited(game, change("merchant_offers", "buy", price=price))
        assert not validate(game).errors
        revisions.append(weakref.ref(game))
    gc.collect()
    assert [each() for each in revisions[:10]] == [None] * 10
