import json

import pytest

from config.cli import main
from tests.building import add, change, save


def test_validate_reports_findings_and_exits_1_only_on_an_error(command, draft):
    assert command("validate").code == 0
    save(draft, change("items", "mat.iron", shop_pool=True), add("biome_weights", biome="forge", tag="frie", percent=5))
    ran = command("validate", "--json")
    assert (ran.code, ran.json["errors"], ran.json["warnings"]) == (1, 1, len(ran.json["findings"]) - 1)
    by_code = {finding.pop("code"): finding for finding in ran.json["findings"]}
    assert "mat.iron" in by_code["circle-forbidden-item"].pop("message")
    expected = {"severity": "error", "table": "items", "key": "mat.iron", "column": "shop_pool", "accepted": False}
    assert by_code["circle-forbidden-item"] == expected
    assert (by_code["biome-tag-unused"]["key"], by_code["unconfirmed-values"]["key"]) == ("forge/frie", None)


@pytest.mark.parametrize(("option", "known"), [("--game", "academy"), ("--draft", "main")])
def test_an_unknown_game_or_draft_is_a_wrong_call_that_lists_the_known_ones(command, draft, option, known):
    ran = command("validate", option, "nope", "--json")
    assert (ran.code, known in ran.json["error"]) == (2, True)


def test_under_json_even_a_call_that_cannot_be_parsed_prints_one_document(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["shopsmith", "validate", "--json", "--strict"])
    with pytest.raises(SystemExit) as ended:
        main()
    assert (ended.value.code, json.loads(capsys.readouterr().out)) == (2, {"error": "unrecognized arguments: --strict"})
