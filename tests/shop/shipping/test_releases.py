import json
import zlib
from hashlib import sha256

import pytest

from economy.changes import Refused
from economy.modules import built_in_schema
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from shop.actions.channels import point_channel
from shop.actions.drafts import delete_draft
from shop.actions.findings import accept_warning, mend_finding
from shop.actions.members import set_needs_approval, set_role
from shop.actions.reviews import approve
from shop.models import Release, Role
from shop.models.releases import Immutable
from shop.versions import draft_findings
from tests.building import add, change, delete, save
from tests.shop.shipping.steps import channel, fork, go_live, release, set_price

NEW_ITEM = add("items", id="sword.new", name="새 검", category="weapon")


def live_findings(draft):
    return [
        each for each in draft_findings(draft).warnings if each.code in ("released-id-removed", "capacity-below-live")
    ]


def test_an_old_release_is_written_as_it_was_whatever_the_program_does_now(draft, command, tmp_path, monkeypatch):
    command("export_game", "--out", tmp_path / "then")
    first = command("release", "--note", "첫 릴리스", "--json").json
    set_price(draft, 250)
    monkeypatch.setattr("economy.export.typescript.sources.HEADER", "// Another version.\n")
    assert (first["release"], command("release", "--json").json["release"]) == (1, 2)
    command("export_game", "--release", 1, "--out", tmp_path / "now")
    then, now = ({path.name: path.read_bytes() for path in (tmp_path / each).iterdir()} for each in ("then", "now"))
    assert then == now
    assert sha256(now["shop-data.json"]).hexdigest() == first["sha256"]
    assert [each["after"] for each in command("diff", 1, 2, "--json").json["changes"]] == [250]
    assert command("export_game", "--release", 3, "--out", tmp_path).code == 2


def test_frozen_tables_survive_added_and_dropped_columns(sample):
    stored = json.loads(zlib.decompress(to_bytes(sample)))
    stored["dropped_table"] = stored.pop("tiers")
    stored["items"]["fields"][stored["items"]["fields"].index("stack_size")] = "dropped_column"
    thawed = from_bytes(built_in_schema(), zlib.compress(json.dumps(stored).encode()))
    assert {item.stack_size for item in thawed.rows("items")} == {1}
    assert (len(thawed.rows("items")), len(thawed.rows("tiers"))) == (len(sample.rows("items")), 0)


def test_a_release_cannot_be_changed_but_goes_with_its_game(draft):
    made = go_live(draft)
    for attempt in (made.save, made.delete, Release.objects.all().delete, lambda: draft.game.releases.update(note="x")):
        with pytest.raises(Immutable):
            attempt()
    draft.game.delete()
    assert not Release.objects.exists()


def test_errors_block_a_release_and_open_warnings_are_kept_with_it(draft, command):
    assert "ladder-unpayable" in {code for code, _ in release(draft).warnings}
    set_price(draft, 1)
    ran = command("release", "--json")
    assert (ran.code, ran.json["findings"][0]["code"], Release.objects.count()) == (1, "resale-profit", 1)


def test_only_the_reviewed_revision_is_released_and_a_double_click_once(draft):
    reviewed = draft.revision
    assert release(draft, reviewed=reviewed, token="t") == release(draft, reviewed=reviewed, token="t")
    set_price(draft, 250)
    with pytest.raises(Refused, match="You reviewed revision"):
        release(draft, reviewed=reviewed)
    with pytest.raises(Refused, match="You reviewed revision"):
        approve(draft, reviewed, author=None)


def test_a_game_can_require_a_second_persons_approval_of_that_very_revision(draft, publisher, designer, command):
    def refused():
        with pytest.raises(Refused, match="second person"):
            release(draft, publisher)

    set_needs_approval(draft.game, True, author=None)
    approve(draft, draft.revision, author=publisher)
    refused()
    approve(draft, draft.revision, author=designer)
    assert release(draft, publisher).approved_by == ["publisher", "designer"]
    set_price(draft, 250, author=designer)
    refused()
    approve(draft, draft.revision, author=designer)
    assert command("release").code == 1
    set_role(draft.game, designer, Role.VIEWER, author=None)
    refused()


def test_the_live_rules_run_against_production_and_can_be_mended(draft, command):
    save(draft, NEW_ITEM)
    release(draft)
    save(
        draft,
        delete("items", "sword.new"),
        change("items", "bow.basic", id="bow"),
        change("wallet_ladder", 15, capacity=9000),
    )
    assert live_findings(draft) == []
    command("promote", "production", 1)
    reported = {
        (each["code"], each["severity"], each["key"]) for each in command("validate", "--json").json["findings"]
    }
    assert reported >= {
        ("released-id-removed", "warning", "sword.new"),
        ("released-id-removed", "warning", "bow.basic"),
        ("capacity-below-live", "warning", "15"),
    }
    for finding in live_findings(draft):
        mend_finding(draft, finding.name, finding.fingerprint, author=None)
    assert command("diff", 1, "main", "--json").json["changes"] == []
    assert live_findings(draft) == []


@pytest.mark.parametrize("loss", [delete("items", "sword.new"), change("wallet_ladder", 15, capacity=9000)])
def test_a_loss_for_players_needs_force_even_if_its_warning_was_accepted(draft, command, loss):
    save(draft, NEW_ITEM)
    go_live(draft)
    save(draft, loss)
    [finding] = live_findings(draft)
    accept_warning(draft, finding.name, finding.fingerprint, "On purpose.", author=None)
    release(draft)
    ran = command("promote", "production", 2, "--json")
    assert (ran.code, ran.json["release"], ran.json["findings"][0]["code"]) == (1, 1, finding.code)
    assert command("promote", "production", 2, "--force", "--json").json["release"] == 2
    assert channel(draft, "production").moves.first().losses == 1


def test_rollbacks_walk_back_through_the_log_and_are_gated_too(draft, command):
    assert command("rollback", "production").code == 1
    go_live(draft)
    set_price(draft, 250)
    go_live(draft)
    save(draft, NEW_ITEM)
    go_live(draft)
    assert command("promote", "production", 3).code == 0
    assert command("rollback", "production").code == 1
    assert [command("rollback", "production", "--force", "--json").json["release"] for _ in range(2)] == [2, 1]
    assert command("rollback", "production", "--force").code == 1
    log = [(move.kind, move.release.number) for move in channel(draft, "production").moves.all()]
    assert log == [("rollback", 1), ("rollback", 2), ("promote", 3), ("promote", 2), ("promote", 1)]


def test_staging_goes_back_to_following_past_a_deleted_draft(draft, command):
    copy = fork(draft)
    assert command("follow", "staging", "--draft", "try").code == 0
    point_channel(channel(draft, "staging"), release(draft), author=None)
    delete_draft(copy, author=None)
    assert command("rollback", "staging", "--json").json == {"channel": "staging", "release": None, "draft": "main"}


def test_production_never_follows_a_draft_and_unknown_names_are_wrong_calls(draft, command):
    assert command("follow", "production").code == 1
    calls = [
        ("promote", "production", 1),
        ("promote", "production", "x"),
        ("rollback", "nope"),
        ("channel_token", "nope"),
    ]
    assert [command(*call).code for call in calls] == [2] * len(calls)
