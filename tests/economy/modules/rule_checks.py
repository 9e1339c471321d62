"""What the modules' tests of rules and of the impact report share."""

from economy.changes import plan_edits
from economy.checks.impact import impact
from economy.checks.validation import validate
from economy.tables.derived import Grid
from tests.building import edited, sample_snapshot
from tests.economy.modules.games import found

TABLES = ("currencies", "upgrade_tracks", "upgrade_levels", "earners")


def without_placeholders(findings):
    """Those in TABLES."""
    return [each for each in findings if each.table.name in TABLES and each.code != "unconfirmed-values"]


def work_out_everything(snapshot):
    for entry in snapshot.declared.parts(Grid, ("rewards", "loot", "merchant")):
        for column in entry.derived:
            [str(figure) for figure in column.figures(snapshot).values()]
        for chart in entry.charts:
            chart(snapshot).as_json()


def check_slip(code, slip):
    """The rule fires on this one slip in the general store, and its mend clears it."""
    broken = edited(store := sample_snapshot("general-store"), slip)
    [finding] = found(broken, code)
    assert "{" not in finding.message and not found(store, code)
    if finding.mend:
        assert not found(plan_edits(broken, finding.mend.edits).after, code)
    work_out_everything(broken)
    for sides in ((store, broken), (broken, store)):
        assert all(str(sentence) for section in impact(*sides) for sentence in section.sentences)


def check_rule(code, severity, cell, game, breaks, keeps):
    """The rule marks this cell after the steps `breaks`, and not after `keeps`, the nearest change that is fine."""
    broken = game(*breaks)
    finding = next(each for each in without_placeholders(validate(broken)) if each.code == code)
    assert (finding.severity, f"{finding.key} {finding.column}") == (severity, cell)
    assert "{" not in finding.message
    assert code not in [each.code for each in without_placeholders(validate(game(*keeps)))]
    if finding.mend:
        assert validate(plan_edits(broken, finding.mend.edits).after).named(finding.name) is None


def said(before, *steps):
    return [str(each) for section in impact(before, edited(before, *steps)) for each in section.sentences]
