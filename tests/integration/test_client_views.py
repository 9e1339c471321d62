"""With any marks, the client's TypeScript and C# compile, and answer the client's own test vectors."""

import json

import pytest

from economy.export.left_out import client_view
from economy.export.vectors import offered_cases
from shop.samples import SAMPLES
from tests.building import sample_snapshot
from tests.csharp import game, program, write_csharp
from tests.economy.export.csharp.random_schemas import random_game
from tests.economy.export.test_server_only import randomly_marked, write_every_file
from tests.economy.modules.test_three_languages import IN_NODE, same
from tests.typescript import AS_MODULES, node, tsc


def as_in_the_file(cases, answers):
    """A row from `dataAt` also has the server-only columns, with the defaults that the runtime gave them."""

    def cut(case, got):
        is_row = case.function == "dataAt" and isinstance(got, dict) and isinstance(case.answer, dict)
        return {name: got.get(name) for name in case.answer} if is_row else got

    return [[cut(case, got) for case, got in zip(cases, answers[0], strict=True)]]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", [*SAMPLES, "random"])
def test_a_game_with_random_marks(name, seed, tmp_path):
    view = client_view(randomly_marked(random_game(seed) if name == "random" else sample_snapshot(name), seed))
    assert view.schema.for_client
    cases = list(offered_cases(view, 10))
    given = [game(view, [[case.function, *case.arguments] for case in cases])]
    wanted = [json.loads(json.dumps([case.answer for case in cases]))]
    write_every_file(view, tmp_path)
    assert tsc(tmp_path, *AS_MODULES, "index.ts", "shop-client.ts") == ""
    assert same(as_in_the_file(cases, node(tmp_path, IN_NODE, given)), wanted)
    assert same(as_in_the_file(cases, program(write_csharp(view, tmp_path / "csharp"))(given)), wanted)
