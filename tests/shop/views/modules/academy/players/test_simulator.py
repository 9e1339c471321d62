import csv
import json

import pytest

from tests.building import change, save
from tests.economy.modules.academy.simulate.test_outcome import STEADY, WALLET_ONLY


def streamed(response):
    return [json.loads(line) for line in response.getvalue().splitlines()]


def test_the_command_prints_the_runs_to_each_step(draft, command):
    ran = command("simulate", "--persona", "steady", "--players", 10, "--runs", 200, "--seed", 3, "--json")
    steps = [[step[name] for name in ("step", "reached", "p10", "p50", "p90")] for step in ran.json["wallet_steps"]]
    assert steps == [
        [n, 1, runs, runs, runs] if runs <= 200 else [n, 0, None, None, None] for n, runs in enumerate(STEADY, 1)
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("nobody",), "Personas: casual, devoted"), (("steady", "--players", 10**6, "--runs", 51), "50 million")],
)
def test_a_wrong_call_exits_2(draft, command, arguments, cause):
    ran = command("simulate", "--persona", *arguments)
    assert (ran.code, cause in ran.error) == (2, True)


def test_the_download_is_the_commands_file(draft, signed_in, command, tmp_path):
    command("simulate", "--persona", "steady", "--players", 5, "--csv", tmp_path / "out.csv")
    content = signed_in.get(draft.url("simulator_csv", persona="steady", players=5)).content
    assert content == (tmp_path / "out.csv").read_bytes()
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [int(row["p50"]) for row in rows if row["measure"] == "wallet_step_runs"] == STEADY


def test_on_a_draft_with_errors_the_page_says_why_nobody_gets_past_step_1(draft, signed_in):
    save(draft, *WALLET_ONLY)
    html = streamed(signed_in.get(draft.url("simulator_run", players=50)))[-1]["html"]
    assert "Nobody gets past step 1. That takes 240 Ochl from the wallet, which can hold only 150" in html


def test_progress_comes_first_and_an_edit_goes_through_meanwhile(draft, signed_in, django_assert_num_queries):
    lines = iter(signed_in.get(draft.url("simulator_run", persona="steady", players=9)).streaming_content)
    assert 0 < json.loads(next(lines))["done"] < 1
    assert save(draft, change("wallet_ladder", 15, cost=99_999))
    # It holds no lock, for it never touches the database again.
    with django_assert_num_queries(0):
        rest = [next(lines)]
        while b'"html"' not in rest[-1]:
            rest.append(next(lines))
    assert "11,500" in json.loads(rest[-1])["html"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"players": 200_000, "runs": 251}, "50 million"),
        ({"runs": "x"}, "not a number"),
        ({"persona": "<i>"}, "&lt;i&gt;"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(draft, signed_in, query, cause):
    response = signed_in.get(draft.url("simulator_run", **query))
    assert (response.status_code, cause in streamed(response)[0]["html"]) == (400, True)
    assert signed_in.get(draft.url("simulator_csv", **query)).status_code == 400


@pytest.mark.parametrize(
    ("view", "hint"), [("simulator", "Add a persona"), ("pacing", "Add a target"), ("economy_map", "No exchange")]
)
def test_an_empty_game_says_what_to_do(other_draft, signed_in, view, hint):
    assert hint in signed_in.get(other_draft.url(view)).text
