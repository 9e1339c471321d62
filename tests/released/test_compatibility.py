"""The two promises of docs/compatibility.md, for every released version."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from economy.export import export_files
from shop.actions.games import create_game
from tests.building import stored
from tests.typescript import AS_MODULES, node, tsc, write_export

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("*.zip")), ids=lambda path: path.stem)
def released(request, tmp_path):
    """The version's files, in a folder that can serve as SHOPSMITH_HOME."""
    with ZipFile(request.param) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def lost(old, new, place=""):
    """Where `new` no longer says what `old` said. An object may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in lost(old[key], new.get(key, ...), f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for index, entry in enumerate(old) for each in lost(entry, new[index], f"{place}/{index}")]
    return [] if old == new else [f"{place}: {old!r:.80} became {new!r:.80}"]


def run_in(home, *arguments, **options):
    variables = os.environ | {
        "SHOPSMITH_HOME": str(home),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    done = subprocess.run(
        [sys.executable, *arguments], cwd=HERE.parents[1], env=variables, capture_output=True, **options
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize("stored_as", ["database", "backup"])
def test_what_was_stored_opens_whole_and_gives_the_same_answers(released, stored_as):
    home, opening = (
        (released, ["setup"]) if stored_as == "database" else (released / "new", ["restore", released / "backup.zip"])
    )
    said = run_in(home, "-m", "tests.released.answers", *opening, input=(released / "asked.json").read_bytes())
    assert lost(read_json(released / "answers.json"), json.loads(said)) == []


def test_old_exports_and_workbooks_import_and_export_with_all_that_they_had(released, command):
    exports = sorted((released / "exports").iterdir())
    for old, file in [*((old, old / "shop-data.json") for old in exports), (exports[0], released / "academy.xlsx")]:
        draft = create_game(f"{old.name}-{file.suffix[1:]}", old.name, author=None)
        assert command("import_tables", file, "--game", draft.game.slug).code == 0
        files = export_files(stored(draft))
        assert lost(read_json(old / "shop-data.json"), json.loads(files["shop-data.json"])) == []
        for source in old.glob("*.ts"):
            assert exported_names(source.read_text(encoding="utf-8")) <= exported_names(files[source.name].decode())


def exported_names(typescript):
    declared = re.findall(r"^export (?:const|function|type|interface) (\w+)", typescript, re.MULTILINE)
    bound = re.findall(r"^export const \{(.*?)\}", typescript, re.MULTILINE | re.DOTALL)
    return {*declared, *re.findall(r"\w+", "".join(bound))}


def test_today_s_runtime_draws_the_same_offers_from_an_old_export(released, sample):
    asked, answered = read_json(released / "asked.json"), read_json(released / "answers.json")["commands"]
    calls = [command for command in asked["commands"] if command[0] == "offers"]
    options = [dict(option.removeprefix("--").partition("=")[::2] for option in call[1:]) for call in calls]
    requests = [
        {"biome": each["biome"], "arcane": "arcane" in each}
        | {name: int(each[name]) for name in ("floor", "seed", "reroll")}
        for each in options
    ]
    folder = write_export(sample, released / "today")
    assert tsc(folder, *AS_MODULES, "index.ts") == ""
    (folder / "package.json").write_text('{"type": "module"}')
    given = {"data": read_json(released / "exports" / "academy" / "shop-data.json"), "requests": requests}
    drawn = node(folder, "return given.requests.map(shop.createShop(given.data).generateShopOffers);", given)
    assert drawn == [answered[" ".join(call)]["offers"] for call in calls]
