import json
import os
import re
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from jsonschema import validate

from shop.actions.edit import apply_edits
from shop.actions.members import set_role
from shop.actions.personal_tokens import issue_personal_token
from shop.actions.undo import undo
from shop.models import Door, PersonalToken, Role
from shop.script_api import shapes, writing
from tests.building import row_of, stored
from tests.own_tables import own_table
from tests.server import real_server
from tests.shop.shipping.steps import bearer, bundle_url, price, set_price

MAIN = "/api/v1/games/academy/drafts/main"


class Script:
    def __init__(self, client, owner, base=MAIN):
        self.client, self.base = client, base
        self.headers = {"Authorization": f"Bearer {issue_personal_token(owner)}"}

    def get(self, path, **query):
        return self.client.get(f"{self.base}/{path}", query, headers=self.headers)

    def send(self, body, path="edits"):
        return self.client.post(f"{self.base}/{path}", body, "application/json", headers=self.headers)

    def edit(self, *edits, **options):
        return self.send({"edits": edits, **options})

    def upload(self, text, name="gold_prices.csv", **fields):
        fields["file"] = SimpleUploadedFile(name, text if isinstance(text, bytes) else text.encode())
        return self.client.post(f"{self.base}/import", fields, headers=self.headers)


@pytest.fixture
def script(client, draft, designer):
    client.handler.enforce_csrf_checks = True
    return Script(client, designer)


def pricing(value, key="dagger.basic"):
    return {"op": "update", "table": "gold_prices", "key": key, "values": {"price": value}}


def revision(draft):
    draft.refresh_from_db()
    return draft.revision


def test_it_reads_what_the_commands_print(script, draft, command):
    set_price(draft, 1)
    now = {"revision": draft.revision}
    assert script.get("schema").json() == now | command("schema", "--json").json
    assert script.get("findings").json() == now | command("validate", "--json").json
    assert script.get("findings", revision=draft.revision - 1).json()["errors"] == 0
    rows = script.get("tables/items/rows").json()["rows"]
    assert [row["values"] for row in rows] == command("export_table", "items", "--json").json


def test_it_makes_a_sale_and_reads_the_game_during_it(script, draft):
    sale = {"id": "sale", "name": "Sale", "starts": "2999-01-01 00:00", "ends": "2999-01-02 00:00"}
    cheaper = {"event": "sale", "table": "gold_prices", "key": "dagger.basic", "column": "price", "how": "set"}
    assert script.edit({"op": "add", "table": "modules", "values": {"module": "calendar"}}).json()["saved"]
    script.edit(
        {"op": "add", "table": "events", "values": sale},
        {"op": "add", "table": "event_changes", "values": cheaper | {"value": 1}},
    )

    def seen(**time):
        rows = {row["key"]: row["values"] for row in script.get("tables/gold_prices/rows", **time).json()["rows"]}
        return rows["dagger.basic"]["price"], script.get("findings", **time).json()["errors"]

    assert [seen(), seen(at="2998-12-31T15:00Z"), seen(at="2999-01-02")] == [(220, 1), (1, 1), (220, 0)]


def test_pages_of_rows_stay_at_one_revision(script, draft):
    whole = script.get("tables/gold_prices/rows").json()["rows"]
    page, paged = script.get("tables/gold_prices/rows", limit=4).json(), []
    set_price(draft, 999, whole[-1]["key"])
    while paged.extend(page["rows"]) or page["next"]:
        page = script.client.get(page["next"], headers=script.headers).json()
    assert paged == whole and len(whole) > 8


def test_every_answer_is_as_the_openapi_page_says(script, draft):
    document, main = script.client.get("/api/v1/openapi.json").json(), "/api/v1/games/{game}/drafts/{draft}"
    for path, method, answer in [
        ("/api/v1/games/", "get", script.client.get("/api/v1/games/", headers=script.headers)),
        (f"{main}/schema", "get", script.get("schema")),
        (f"{main}/tables/{{table}}/rows", "get", script.get("tables/items/rows", limit=2)),
        (f"{main}/edits", "post", script.edit(pricing(1))),
        (f"{main}/findings", "get", script.get("findings")),
        (f"{main}/edits", "post", script.edit(pricing("x"))),
        (f"{main}/edits", "post", script.edit(pricing(2), base_revision=0)),
        (f"{main}/import", "post", script.upload("item,price\ndagger.basic,250\n")),
        (f"{main}/import", "post", script.upload("item,price\ndagger.basic,x\n")),
    ]:
        promised = document["paths"][path][method]["responses"][str(answer.status_code)]
        validate(answer.json(), document | promised["content"]["application/json"]["schema"])


def test_edits_are_one_change_set_in_history_that_undo_takes_back(script, draft, designer):
    before, start = stored(draft), draft.revision
    edits = [
        pricing("1,250", "DAGGER.basic"),
        {"op": "add", "table": "constants", "values": {"name": "tax", "value": 3}},
        {"op": "update", "table": "items", "uid": row_of(before, "items", "bow.basic").uid, "values": {"id": "bow.1"}},
        {"op": "update", "table": "tiers", "key": 1, "values": {"price": 19}},
    ]
    tried = script.edit(*edits, dry_run=True, base_revision=start).json()
    assert (tried["saved"], tried["revision"], revision(draft)) == (False, start, start)
    saved = script.edit(*edits, base_revision=start, reason="From the sheet").json()
    assert saved == tried | {"saved": True, "revision": start + 1}
    assert {"table": "gold_prices", "key": "dagger.basic", "column": "price", "before": 220, "after": 1250} in saved[
        "changes"
    ]
    assert (revision(draft), price(draft, "bow.1")) == (start + 1, row_of(before, "gold_prices", "bow.basic").price)
    script.client.force_login(designer)
    history = script.client.get(draft.url("history", door="api"))
    assert "From the sheet" in history.text and draft.change_sets.first().author == designer
    undo(draft, author=designer, door=Door.GRID)
    assert stored(draft) == before


def test_an_answer_has_the_findings_that_were_raised_and_cleared(script):
    broken, mended, again = (script.edit(pricing(value)).json() for value in (1, 220, 220))
    assert (broken["errors"], mended["errors"], again["saved"]) == (1, 0, False)
    assert broken["raised"] == mended["cleared"] != []


def test_own_tables_take_edits_by_their_composite_keys(client, heroes, designer):
    script = Script(client, designer, "/api/v1/games/other/drafts/main")
    first = script.get("tables/hero_skills/rows").json()["rows"][0]
    assert "/" in first["key"]
    assert script.edit({"op": "delete", "table": "hero_skills", "key": first["key"]}).json()["change_count"] == 1
    assert first["uid"] not in stored(heroes).by_uid("hero_skills")


@pytest.mark.parametrize("meanwhile", ["before", "while it is tried"])
def test_a_stale_base_saves_nothing(script, draft, monkeypatch, meanwhile):
    def colleague(*_):
        set_price(draft, revision(draft) + 300, "bow.basic")

    monkeypatch.setattr(writing, "require_role_for_rules", colleague)
    monkeypatch.setattr(writing, "older_values", colleague)
    for send in (
        lambda base: script.edit(pricing(250), base_revision=base),
        lambda base: script.upload("item,price\ndagger.basic,250\n", base_revision=base),
    ):
        refused = send(revision(draft) - (meanwhile == "before"))
        assert (refused.status_code, refused.json()["revision"], price(draft)) == (409, revision(draft), 220)


def test_a_request_that_is_sent_again_is_saved_once(script, draft, colleague):
    options = {"request_id": "job 7", "base_revision": draft.revision}
    first = script.edit(pricing(250), **options).json()
    set_price(draft, 260)
    assert (script.edit(pricing(250), **options).json(), price(draft)) == (first, 260)
    assert Script(script.client, colleague).edit(pricing(270), request_id="job 7").json()["saved"]
    assert price(draft) == 270


def test_a_file_is_tried_and_saved_as_the_command_does_it(script, draft, command, tmp_path):
    text, start = "item,price\ndagger.basic,250\n", draft.revision
    (tmp_path / "prices.csv").write_text(text)
    printed = command("import_table", "gold_prices", tmp_path / "prices.csv", "--dry-run", "--json").json
    tried = script.upload(text, "prices.csv", table="gold_prices", dry_run="true").json()
    assert (tried["report"], tried["change_count"], revision(draft)) == (printed, 1, start)
    for _ in range(2):
        assert script.upload(text, request_id="a", base_revision=start).json()["revision"] == start + 1
    assert (price(draft), draft.change_sets.values_list("door", "reason")[0]) == (250, ("api", "gold_prices.csv"))
    assert script.upload("id,legs\ncat,4\n", "pets.csv", new_tables="true").json()["report"]["new_tables"] == ["pets"]
    assert script.get("tables/pets/rows").json()["rows"][0]["values"]["legs"] == 4


def test_every_edit_that_is_refused_is_named_and_nothing_is_saved(script, draft):
    start = draft.revision
    unknown = {"op": "update", "table": "items", "key": "bow.basic", "values": {"colour": 1}}
    for edits, places in [
        ([pricing(250), pricing("cheap", "bow.basic"), unknown], [(1, "price"), (2, "colour")]),
        ([pricing(250, "nothing"), pricing(250), pricing(250) | {"table": "pets"}], [(0, None), (2, None)]),
    ]:
        for dry_run in (True, False):
            refused = script.edit(*edits, dry_run=dry_run)
            assert refused.status_code == 422
            assert [(each["edit"], each["column"]) for each in refused.json()["problems"]] == places
    assert revision(draft) == start


def test_bad_requests_name_their_cause(script, draft, settings):
    start, good = draft.revision, "item,price\ndagger.basic,250\n"
    odd_values = [float("nan"), 1e400, 10**400, [[1]], {"a": 1}, True, "\ud800", "\0"]
    answers = [
        *((script.send(json.dumps({"edits": [pricing(value)]})), 422, "Nothing was saved") for value in odd_values),
        (script.send("{"), 400, "Cannot parse"),
        (script.send("[" * 100_000), 400, "Cannot parse"),
        (script.send("[]"), 422, "body"),
        (script.edit(pricing(250), dryrun=True), 422, "dryrun"),
        (script.send({"edits": [pricing(250)]}, "edits?dry_run=true"), 422, "in the body"),
        (script.edit(pricing(250) | {"op": "set"}), 422, "edits.0.op"),
        (script.edit(pricing(250) | {"uid": "1"}), 422, "either its key or its uid"),
        (script.edit(pricing(250) | {"op": "delete"}), 422, "a delete takes none"),
        (script.edit(pricing(250), reason="\0"), 422, "Reason"),
        (script.edit(*[pricing(250)] * (shapes.MOST_EDITS + 1)), 422, "at most 10000"),
        (script.upload(good, dryrun="true"), 422, "“dryrun” is no option"),
        (script.upload(good, table="pets"), 404, "no table “pets”"),
        (script.upload(good, encoding="klingon"), 422, "klingon"),
        (script.upload(good, table="gold_prices", sheet="Prices"), 422, "Prices"),
        (script.upload(b"PK\x03\x04"), 422, "damaged"),
        (script.upload("item,price\ndagger.basic,cheap\n"), 422, "cheap"),
        (script.send({}, "import"), 422, "file"),
        (script.get("tables/loot_tables/rows"), 404, "is off"),
        (script.get("tables/items/rows", limit=0), 422, "limit"),
        (script.get("findings", at="soon"), 422, "is not a date"),
        (script.get("tables/items/rows", player="7"), 422, "needs at"),
        (script.get("schema", revision=999), 404, "revisions of main are"),
        (script.client.get(MAIN.replace("main", "old") + "/schema", headers=script.headers), 404, "no draft “old”"),
    ]
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    answers.append((script.edit(pricing(250), reason="x" * 2**20), 413, "over 1 MB"))
    wrong = [
        (status, cause, each.json())
        for each, status, cause in answers
        if each.status_code != status or cause not in each.json()["detail"]
    ]
    assert (wrong, revision(draft)) == ([], start)


def test_a_token_has_its_owners_present_role(script, draft, designer):
    def statuses():
        writes = script.edit(pricing(250), dry_run=True), script.upload("item,price\ndagger.basic,250\n")
        return [each.status_code for each in (script.get("findings"), *writes)]

    off = {"op": "add", "table": "rule_levels", "values": {"code": "released-id-removed", "level": "off"}}
    assert statuses() == [200, 200, 200]
    for dry_run in (True, False):
        assert "Only a publisher" in script.edit(off, dry_run=dry_run).json()["detail"]
    set_role(draft.game, designer, Role.PUBLISHER, author=None)
    assert script.edit(off).json()["saved"]
    set_role(draft.game, designer, Role.VIEWER, author=None)
    assert statuses() == [200, 403, 403]
    set_role(draft.game, designer, None, author=None)
    assert statuses() == [404] * 3
    assert script.client.get("/api/v1/games/", headers=script.headers).json() == {"user": "designer", "games": []}
    designer.is_active = False
    designer.save()
    assert statuses() == [401] * 3


def test_the_page_makes_and_revokes_tokens_and_nothing_else_opens_the_api(signed_in, draft, colleague, admin_client):
    def asked(token, url=f"{MAIN}/schema"):
        answer = signed_in.get(url, headers={"Authorization": token} if token else {})
        return answer.status_code, answer.json().get("detail", "")[:26]

    page, revoke = draft.url("personal_tokens"), draft.url("revoke_personal_token")
    token = signed_in.post(page, {"label": "prices"}).context["new_token"]
    assert asked(f"Bearer {token}") == (200, "")
    assert token not in signed_in.get(page).text + str(PersonalToken.objects.values().get())
    assert asked("") == (401, "Send a personal token as `")
    assert asked(bearer(draft, "staging")) == (401, "This is not a personal tok")
    assert asked(f"Bearer {token}", bundle_url(draft, "staging")) == (401, "This is a personal token. ")
    mine = PersonalToken.objects.get()
    assert mine.last_used_at
    signed_in.post(revoke, {"token": mine.pk})
    assert asked(f"Bearer {token}") == (401, "This token was revoked. Ma")

    issue_personal_token(colleague, "their own")
    theirs = {"token": colleague.personal_tokens.get().pk}
    assert "their own" not in signed_in.get(page).text and "their own" in admin_client.get(page).text
    assert [each.post(revoke, theirs).status_code for each in (signed_in, admin_client)] == [403, 302]


@pytest.mark.django_db(transaction=True)
def test_the_examples_in_the_docs_run(draft, designer, tmp_path):
    examples = re.findall(
        r"```(sh|python)\n(.*?)```", (settings.ROOT / "docs/scripts.md").read_text("utf-8"), re.DOTALL
    )
    token = issue_personal_token(designer)
    with real_server() as server:
        variables = {"TOKEN": token, "DRAFT": f"http://{server.address}{MAIN}", "PATH": os.environ["PATH"]}
        for language, text in examples:
            if not text.startswith("export "):
                command = ["sh", "-ec", text] if language == "sh" else [sys.executable, "-c", text]
                subprocess.run(command, env=variables, cwd=tmp_path, check=True, capture_output=True)
    assert (price(draft), price(draft, "bow.basic"), draft.change_sets.filter(door="api").count()) == (275, 330, 3)


def test_a_column_goes_by_its_title_too_and_a_name_wins(draft, client, designer):
    columns = {"id": "text", "attack": {"type": "whole", "label": "공격력"}, "hp": {"type": "whole", "label": "attack"}}
    apply_edits(draft, own_table("heroes", columns, [("ari", 1, 2)]), author=None, door=Door.GRID)
    script = Script(client, designer)

    def changed(values):
        answer = script.edit({"op": "update", "table": "heroes", "key": "ari", "values": values}, dry_run=True).json()
        return [each["column"] for each in answer["changes"]] if "changes" in answer else answer["detail"]

    assert changed({"공격력": 5}) == changed({"attack": 5}) == ["attack"]
    assert "stands twice" in changed({"공격력": 5, "attack": 6})


def test_edits_that_curl_sends_as_a_form_are_still_json(draft, client, designer):
    script, form = Script(client, designer), "application/x-www-form-urlencoded"
    edits = [{"op": "update", "table": "gold_prices", "key": "bow.basic", "values": {"price": 301}}]

    def sent(**options):
        return client.post(f"{MAIN}/edits", json.dumps({"edits": edits, **options}), form, headers=script.headers)

    assert (sent(dryrun=True).status_code, sent(dry_run=True).json()["saved"]) == (422, False)
    assert sent().json()["saved"]
