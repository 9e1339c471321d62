import re
from html import unescape

import pytest

from economy.modules.academy.simulate.crowd import Crowd
from shop.actions.findings import accept_warning
from shop.versions import release_findings
from tests.building import change, row_of, save, stored

TOO_SLOW = change("targets", "band-m", at_most=5)
SENT = ("row", "was", "cost", "made_for", "promised")


def proposal(client, url):
    """Where the preview's form goes, and what it sends."""
    form = re.search(r'<form id="proposal".*?</form>', client.get(url).text, re.DOTALL)[0]
    fields = {name: re.findall(rf'name="{name}" value="(.*?)"', form) for name in SENT}
    return unescape(re.search(r'action="(.*?)"', form)[1]), fields


def test_a_missed_error_blocks_a_release_and_fails_validate_but_not_the_export(draft, command, tmp_path):
    save(draft, change("targets", "band-m", at_most=5, severity="error"))
    ran = command("validate", "--json")
    assert (ran.code, [each["code"] for each in ran.json["findings"] if each["severity"] == "error"]) == (
        1,
        ["target-missed"],
    )
    assert (command("release").code, draft.game.releases.count()) == (1, 0)
    assert command("export_game", "--out", tmp_path).code == 0


def test_a_missed_warning_blocks_nothing_and_can_be_accepted(draft, command):
    save(draft, TOO_SLOW)
    assert command("release").code == 0
    missed = release_findings(draft.game, stored(draft)).warnings[0]
    accept_warning(draft, missed.name, missed.fingerprint, "For the test server", author=None)
    assert [each["code"] for each in command("validate", "--json").json["findings"] if each["accepted"]] == [
        "target-missed"
    ]


def test_neither_a_save_nor_the_pages_that_follow_it_simulate(draft, signed_in, monkeypatch):
    monkeypatch.setattr(Crowd, "play_run", lambda crowd: pytest.fail("simulated"))
    save(draft, TOO_SLOW)
    for url in (draft.url("table", "targets"), draft.url("targets_panel"), draft.url("overview"), draft.url("pulse")):
        assert signed_in.get(url).status_code == 200
    with pytest.raises(pytest.fail.Exception):
        signed_in.get(draft.url("targets_panel", check=1))


def test_a_missed_target_leads_to_costs_that_meet_it(draft, signed_in):
    save(draft, TOO_SLOW)
    (missed, url), _ = signed_in.get(draft.url("pacing")).context["verdicts"]
    revision = draft.revision
    action, fields = proposal(signed_in, url)
    assert (missed.met, stored(draft) and draft.revision) == (False, revision)
    page = signed_in.post(action, fields, follow=True)
    assert [verdict.met for verdict, _ in page.context["verdicts"]] == [True, True]
    assert stored(draft) and draft.revision == revision + 1


def test_a_proposal_is_refused_once_a_colleague_has_changed_a_cost_and_for_a_viewer(draft, signed_in, viewer):
    action, fields = proposal(signed_in, draft.url("pacing", step1=2, step6=15))
    save(draft, change("wallet_ladder", 5, cost=561))
    assert "Nothing was saved." in signed_in.post(action, fields, follow=True).text
    signed_in.force_login(viewer)
    assert signed_in.post(action, fields).status_code == 403
    assert row_of(stored(draft), "wallet_ladder", 6).cost == 750


@pytest.mark.parametrize(
    "edit",
    [
        change("personas", "regular", ochl_per_clear=100),
        change("wallet_ladder", 15, cost=12_000),
        change("settings", "firstChapterSpill", value=160),
        change("targets", "band-m", at_most=2),
    ],
)
def test_a_proposal_that_the_draft_has_overtaken_is_not_saved_but_sought_again(draft, signed_in, edit):
    action, fields = proposal(signed_in, draft.url("pacing", step6=15))
    save(draft, edit)
    page = signed_in.post(action, fields, follow=True)
    assert "Nothing was saved. The draft has changed" in page.text
    assert (page.context["goal"].wanted, row_of(stored(draft), "wallet_ladder", 6).cost) == ({6: 15}, 750)


def test_an_unrelated_edit_does_not_stand_in_the_way(draft, signed_in):
    action, fields = proposal(signed_in, draft.url("pacing", step6=15))
    save(draft, change("items", "mat.hide", description="Tough"))
    signed_in.post(action, fields)
    assert row_of(stored(draft), "wallet_ladder", 6).cost == int(fields["cost"][5])


def test_without_costs_there_is_nothing_to_save_but_a_reason_and_ways_out(draft, signed_in):
    page = signed_in.get(draft.url("pacing", persona="steady", step6=40))
    assert ("Step 6 may cost at most 850" in page.text, 'id="proposal"' in page.text) == (True, False)
    ways = {str(label): signed_in.get(url).context for label, url in page.context["ways_out"]}
    assert {label: bool(shown["raised"]) for label, shown in ways.items() if shown["changed"]} == {
        "Ask for 26 runs at step 6": False,
        "Allow new warnings": True,
    }


def test_numbers_are_read_as_the_grid_reads_them(draft, signed_in):
    goal = signed_in.get(draft.url("pacing", step15="1,000", percent="90%", rounding="50 오클")).context["goal"]
    assert (goal.wanted, goal.percent, goal.rounding) == ({15: 1000}, 90, 50)


def test_runs_typed_for_a_step_that_is_taken_off_sale_stay(draft, signed_in):
    save(draft, change("settings", "walletMaxStep", value=6))
    page = signed_in.get(draft.url("pacing", step9=77))
    assert ("Step 9 is not on sale." in page.text, 'value="77"' in page.text) == (True, True)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"step2": 9, "step3": 4}, "cannot come sooner"),
        ({"step1": "x"}, "Step 1: “x” is not a number"),
        ({"step1": 0}, "1 to 2,000"),
    ],
)
def test_a_curve_that_makes_no_sense_is_refused(draft, signed_in, query, cause):
    response = signed_in.get(draft.url("pacing", **query))
    assert (response.status_code, cause in response.text) == (400, True)
