"""`python -m tests.released.record` writes this version's zip: a database, its backup, exports and answers."""

import json
import os
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile

import django

from tests.released.answers import PASSWORD, answers, run

HERE = Path(__file__).parent


def use_the_program():
    """Leaves something of every kind that users store. Returns the token of `production`."""
    from shop.actions.members import add_member
    from shop.actions.reviews import add_comment, approve
    from shop.actions.undo import undo
    from shop.models import Door, Draft, Role
    from shop.samples import SAMPLES
    from tests.building import add, change, delete, save

    run("setup", *(f"--sample={sample}" for sample in SAMPLES))
    main = Draft.objects.get(game__slug="academy")
    designer = add_member(main.game, "기획자", Role.PUBLISHER, author=None, password=PASSWORD)
    run("release", "--note", "첫 릴리스")
    run("promote", "production", "1")
    save(
        main,
        add("custom_columns", name="공격력", type="decimal"),
        add("custom_categories", name="relic", counts_as="weapon"),
    )
    save(main, change("items", "rope.silk", id="밧줄", category="relic", 공격력=1.5), author=designer, reason="=1+1")
    save(main, delete("carriage_passes", 6), author=designer)
    undo(main, author=designer, door=Door.GRID)
    run("fork_draft", "cheaper")
    fork = main.game.drafts.get(name="cheaper")
    save(fork, change("wallet_ladder", 7, cost=850), author=designer)
    run("merge_draft", "cheaper")
    save(fork, change("gold_prices", "dagger.basic", price=200), author=designer)
    add_comment(fork, "단검도 내렸습니다.", author=designer)
    approve(fork, fork.revision, author=designer)
    run("release")
    return json.loads(run("channel_token", "production", "--json"))["token"]


def questions(token):
    from shop.models import Draft
    from shop.navigation import links
    from shop.snapshots import snapshot_of

    main, biomes = Draft.objects.first(), ("forest", "forge", "glacier", "library")
    tables = [
        ["export_table", table, "--format=json", f"--game={draft.game.slug}", f"--draft={draft.name}"]
        for draft in Draft.objects.all()
        for table in snapshot_of(draft).active_tables
    ]
    offers = [
        ["offers", f"--floor={1 + n}", f"--biome={biomes[n % 4]}", f"--seed={n**6}", f"--reroll={n % 3}", "--json"]
        + ["--arcane"] * (n % 5 == 0)
        for n in range(30)
    ]
    diffs = [["diff", *sides, "--json"] for sides in (("1", "2"), ("main", "cheaper"), ("main@2", "main@4"))]
    return {
        "commands": [*tables, *offers, *diffs],
        "pages": [link.url for link in links(main)],
        "bundle": "/api/v1/games/academy/channels/production/bundle",
        "token": token,
    }


def record(home):
    from django.db import connection

    from shop.models import Game

    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    asked = questions(use_the_program())
    run("backup", str(home / "kept" / "backup.zip"))
    connection.cursor().execute("VACUUM INTO %s", [str(home / "kept" / "shopsmith.sqlite3")])
    for game in Game.objects.all():
        run("export_game", f"--game={game.slug}", f"--out={home / 'kept' / 'exports' / game.slug}")
    run("export_tables", f"--out={home / 'kept' / 'academy.xlsx'}")
    with ZipFile(HERE / f"{version}.zip", "x", ZIP_LZMA) as archive:
        archive.writestr("asked.json", json.dumps(asked))
        archive.writestr("answers.json", json.dumps(answers(asked)))
        for path in sorted((home / "kept").rglob("*.*")):
            archive.write(path, path.relative_to(home / "kept"))
    connection.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(SHOPSMITH_HOME=folder, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="")
        django.setup()
        record(Path(folder))
