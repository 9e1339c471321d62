"""The two promises of docs/compatibility.md, for every released version."""

import json
import re
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

import pytest

from economy.export import export_files
from economy.export.csharp.package import write_package
from economy.formulas.functions import FUNCTIONS
from economy.tables.later_names import is_later_name
from shop.actions.games import create_game
from tests.building import stored
from tests.csharp import program, write_csharp
from tests.economy.export.csharp.random_schemas import holds
from tests.economy.modules.test_three_languages import in_typescript, same
from tests.economy.modules.vector_games import with_every_module
from tests.released import every_feature, offered_names, questions
from tests.released.comparing import lost, lost_from_file, lost_from_report
from tests.released.record import VERSION
from tests.released.running import at_time, in_own_process
from tests.released.signatures import lost_from_csharp, lost_from_typescript
from tests.typescript import write_export

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("*.zip")), ids=lambda path: path.stem)
def released(request, tmp_path):
    """The version's files, in a folder that can serve as SHOPSMITH_HOME."""
    with ZipFile(request.param) as archive:
        archive.extractall(tmp_path / "kept")
    return tmp_path / "kept"


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_the_database_opens_whole_and_programs_get_the_same_answers(released, tmp_path):
    old, out = read_json(released / "answers.json"), tmp_path / "out"
    out.mkdir()
    new = in_own_process(released, "answers", released, out)
    losses = lost_from_report(old.pop("reports", {}), new.get("reports", {})) + lost(old, new)
    for written in out.iterdir():
        kept = released / written.name
        files = (path for path in (kept, *kept.rglob("*")) if path.is_file())
        losses += [each for path in files for each in lost_from_file(path, out / path.relative_to(released))]
    assert not losses, "\n".join(losses[:100])


def test_the_backup_opens_whole(released, tmp_path):
    old = {
        name: said for name, said in read_json(released / "answers.json").items() if name not in ("reports", "names")
    }
    assert lost(old, in_own_process(tmp_path / "new", "answers", released)) == []


@pytest.mark.parametrize(
    ("field", "today", "is_lost"),
    [
        ("probability", 0.2337223836580242, False),
        ("probability", 0.233722384, True),
        ("probability", None, True),
        ("price", 0.2337223836580242, True),
    ],
)
def test_only_the_odds_may_differ_in_their_last_digits(field, today, is_lost):
    assert bool(lost({"items": [{field: 0.23372238365802422}]}, {"items": [{field: today}]})) == is_lost


def test_what_is_built_in_since_cannot_hide_a_team_s_own(released):
    """docs/compatibility.md says how to name it."""
    today = offered_names.shared_with_teams()
    # Version 1.0.0 listed none. test_team_names.py has the names that its teams could take.
    then = read_json(released / "answers.json").get("names", {}).get("shared with teams", {})
    added = [(kind, name) for kind in then for name in today[kind].keys() - then[kind].keys()]
    assert [(kind, name) for kind, name in added if not is_later_name(name)] == []


@pytest.fixture
def imported(released, command):
    """Gives the snapshot of a new game that is made from a file, at the time when that was written."""

    def game_from(file):
        slug = re.sub(r"\W", "-", f"{file.parent.name}-{file.name}")
        draft = create_game(slug, slug, author=None)
        assert command("import_tables", file, "--game", slug).code == 0, file
        return stored(draft)

    now = read_json(released / "asked.json").get("now")
    with at_time(now) if now else nullcontext():
        yield game_from


def test_old_workbooks_import_with_all_that_they_had(released, imported):
    said = read_json(released / "answers.json")["commands"]
    books = [path for path in released.iterdir() if (released / "exports" / path.stem).is_dir()]
    assert books
    for book in books:
        game, export = imported(book), released / "exports" / book.stem
        files = export_files(game, ("json",))
        for old in (export / "shop-data.json", *export.glob("shop-texts.*.json")):
            assert lost(read_json(old), json.loads(files[old.name]), f"{book.name} {old.name}") == []
        for table in ("formulas", "constants", "accepted_warnings"):
            rows = said.get(f"export_table {table} --format=json --game={book.stem} --draft=main", [])
            assert len(game.rows(table)) == len(rows), (book.name, table)


def test_old_exports_import_and_export_with_all_their_data_names_and_signatures(released, imported, tmp_path):
    typescript, csharp = [], []
    for old in sorted((released / "exports").iterdir()):
        game, new = imported(old / "shop-data.json"), tmp_path / old.name
        files = export_files(game, ("json",))
        # Some patches are results of formulas, which this file does not hold. The workbook's test compares them.
        data = {name: value for name, value in read_json(old / "shop-data.json").items() if name != "EVENT_PATCHES"}
        assert lost(data, json.loads(files["shop-data.json"]), old.name) == []
        if (old / "index.ts").exists():
            typescript.append((old, write_export(game, new, ("typescript",))))
        if any(old.glob("*.cs")):
            csharp.append((old, write_csharp(game, new)))
    assert typescript and lost_from_typescript(typescript)[:40] == []
    assert [each for old, new in csharp for each in lost_from_csharp(old, new, tmp_path)][:40] == []
    for old, new in csharp:
        data = read_json(old / "shop-data.json")
        seen = program(new, "return ShopData.Parse((string)given);")(json.dumps(data))
        assert [name for name in data if not holds(seen.get(name), data[name])] == []


def old_cases(released):
    """By the folder of each export, calls of the runtime with their answers: its vectors, and what `offers` drew."""
    cases = {path.parent: read_json(path)["cases"] for path in sorted(released.glob("exports/*/shop-vectors.json"))}
    for command, said in read_json(released / "answers.json")["commands"].items():
        if command.startswith("offers "):
            options = dict(option.removeprefix("--").partition("=")[::2] for option in command.split()[1:])
            request = {"biome": options["biome"], "arcane": "arcane" in options}
            request |= {name: int(options[name]) for name in ("floor", "seed", "reroll")}
            case = {"function": "generateShopOffers", "arguments": [request], "answer": said["offers"]}
            cases.setdefault(released / "exports" / "academy", []).append(case)
    return cases


@pytest.mark.parametrize("language", ["typescript", "csharp"])
def test_today_s_runtime_gives_the_same_answers_from_an_old_export(released, language, tmp_path):
    cases = old_cases(released)
    games = [
        {
            "data": (folder / "shop-data.json").read_text(encoding="utf-8"),
            "calls": [[case["function"], *case["arguments"]] for case in cases[folder]],
        }
        for folder in cases
    ]
    if language == "csharp":
        answers = program(write_csharp(with_every_module(), tmp_path))(games)
    else:
        answers = in_typescript(games, tmp_path)
    pairs = [*zip(chain(*cases.values()), chain(*answers), strict=True)]
    wrong = [(case, got) for case, got in pairs if not same(without_additions(got, case["answer"]), case["answer"])]
    assert len(pairs) >= 30 and wrong[:5] == []


def without_additions(new, old):
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: without_additions(new.get(name), old[name]) for name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(without_additions, new, old))
    return new


def test_the_next_zip_will_hold_every_command_and_every_function_of_formulas():
    assert offered_names.options().keys() - questions.commands_called() == {"serve"}
    formulas = " ".join(text for texts in every_feature.FORMULAS.values() for text in texts)
    assert FUNCTIONS.keys() - set(re.findall(r"(\w+)\(", formulas)) == set()


def test_the_unity_package_has_the_program_s_version():
    assert json.loads(write_package(None))["version"] == VERSION
