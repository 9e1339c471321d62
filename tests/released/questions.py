"""What is asked of a version's data. The zip keeps these, so later code is asked the very same.

In a command, {kept} is the unpacked zip, {out} a folder to write to and {site} the address of the server.
"""

from collections import defaultdict

from django.contrib import admin

from economy.tables.game_settings import EXPORT_TARGETS
from shop.models import Draft, SavedView, StoredImage
from shop.navigation import links
from shop.samples import SAMPLES
from shop.snapshots import snapshot_of
from tests.building import row_of

# The game that has everything.
WORKSHOP = "workshop"
NOW, PROMOTED_AT, LATER = "2031-01-06T12:00:00Z", "2031-01-06T15:00:00Z", "2031-01-06T16:00:00Z"
_IN_THE_SALE = "2031-01-11T12:00:00Z"
_GAME = f"--game={WORKSHOP}"
_CHANNELS, _DRAFT = f"/api/v1/games/{WORKSHOP}/channels", f"/api/v1/games/{WORKSHOP}/drafts/main"
_PULL = "pull --url={site}" + f"{_CHANNELS}/production/bundle"


def questions(secrets):
    return {
        "now": NOW,
        "later": LATER,
        "commands": _about_the_data(),
        "pages": _pages_of_stored_things(),
        "bundle": "/api/v1/games/academy/channels/production/bundle",
        "token": secrets["academy"],
        "secrets": secrets,
        "reads": _reads(),
        "addresses": _addresses(),
        "exports": _split(_exports(secrets)),
        "calls": _split(_calls(secrets)),
        "requests": _requests(),
        "reads later": [{"as": "server", "get": f"{_CHANNELS}/production/bundle"}],
    }


def commands_called():
    secrets = defaultdict(str)
    return {line.split()[0] for line in (*_exports(secrets), *_calls(secrets))}


def _split(lines):
    return [line.split() for line in lines]


def _about_the_data():
    """Their answers may gain fields, and change in no other way."""
    biomes = ("forest", "forge", "glacier", "library")
    tables = [
        ["export_table", table, "--format=json", f"--game={draft.game.slug}", f"--draft={draft.name}"]
        for draft in Draft.objects.all()
        for table in snapshot_of(draft).active_tables
        if snapshot_of(draft).rows(table)
    ]
    offers = [
        ["offers", f"--floor={1 + n}", f"--biome={biomes[n % 4]}", f"--seed={n**6}", f"--reroll={n % 3}", "--json"]
        + ["--arcane"] * (n % 5 == 0)
        for n in range(30)
    ]
    diffs = [["diff", *sides, "--json"] for sides in (("1", "2"), ("main", "cheaper"), ("main@2", "main@4"))]
    at_times = [
        ["export_table", table, "--format=json", _GAME, f"--at={time}", *player]
        for table in ("heroes", "tips", "tiers", "carriage_passes")
        for time, player in ((NOW, []), (_IN_THE_SALE, ["--player=1"]), ("2031-01-13 06:00", ["--player=p-42"]))
    ]
    others = [f"diff 1 2 {_GAME} --json", f"promotions {_GAME} --json", "odds --floor=7 --biome=forest --json"]
    return [*tables, *offers, *diffs, *at_times, *_split(others)]


def _pages_of_stored_things():
    main = Draft.objects.get(game__slug=WORKSHOP)
    return [
        main.url("saved_view", SavedView.objects.get().pk),
        main.url("row", "heroes", row_of(snapshot_of(main), "heroes", "ari").uid),
        main.url("release", 1),
    ]


def _reads():
    """Of the API, by one of the stored tokens. Their answers are data too."""
    production = f"{_CHANNELS}/production"
    images = [f"{production}/{image.path}" for image in StoredImage.objects.all()]
    of_channel = [f"{production}/{path}" for path in ("bundle", "files", "offers?floor=3&biome=forest&seed=4")]
    rows = f"{_DRAFT}/tables/heroes/rows"
    of_draft = [rows, f"{rows}?limit=1", f"{rows}?revision=4&offset=1", f"{rows}?at={_IN_THE_SALE}&player=1"]
    return [
        *({"as": "server", "get": address} for address in (*of_channel, *images)),
        {"as": "server", "get": f"{production}/odds?floor=3&biome=forest&arcane=true"},
        {"as": "client", "get": f"{production}/bundle"},
        {"as": "staging", "get": f"{_CHANNELS}/staging/bundle"},
        *({"as": "designer", "get": address} for address in ("/api/v1/games/", *of_draft)),
        {"as": "viewer", "get": f"{_DRAFT}/tables/currencies/rows"},
    ]


def _addresses():
    main = Draft.objects.get(game__slug=WORKSHOP)
    lists = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]
    return [*(link.url for link in links(main)), "/admin/", *lists, "/api/v1/docs", "/healthz"]


def _exports(secrets):
    """What these write is kept in the zip."""
    every_target = " ".join(f"--target={name}" for name in EXPORT_TARGETS)
    templates = "--template={kept}/inputs/templates"
    lines = [
        *(f"export_game --game={game} --target=vectors --out={{out}}/exports/{game}" for game in SAMPLES),
        f"export_game {_GAME} {every_target} {templates} --out={{out}}/exports/{WORKSHOP}",
        f"export_game {_GAME} --client --target=json --target=csv --out={{out}}/variants/client",
        f"export_game {_GAME} --at={_IN_THE_SALE} --player=1 --target=json --target=csv --out={{out}}/variants/sale",
        f"export_game {_GAME} --release=1 --target=csv --out={{out}}/variants/release",
        "export_game --game=card-rpg --target=csv --out={out}/variants/card-rpg",
        f"{_PULL} --token={secrets['server']} --target=csv --target=images {templates} --out={{out}}/variants/pulled",
        f"export_tables {_GAME} --out={{out}}/{WORKSHOP}.xlsx",
        f"export_tables {_GAME} --out={{out}}/{WORKSHOP}.zip",
    ]
    return [*(f"{line} --json" for line in lines), f"export_table heroes {_GAME} --out={{out}}/heroes.csv"]


def _calls(secrets):
    """In this order, each with --json. With `_exports`, they call every command that ends by itself."""
    inputs, data = "{kept}/inputs", f"{{kept}}/exports/{WORKSHOP}/shop-data.json"
    pull = f"{_PULL} --token={secrets['client']} --target=json --out={{out}}/pulled"
    in_the_workshop = [
        "schema",
        "validate",
        f"validate --at={_IN_THE_SALE}",
        "impact 1 2",
        f"import_tables {{kept}}/{WORKSHOP}.xlsx --dry-run",
        f"import_tables {{kept}}/{WORKSHOP}.zip --dry-run --replace",
        "import_table heroes {kept}/heroes.csv --dry-run",
        "fork_draft try",
        "fork_draft try",
        f"import_table gold_prices {inputs}/prices.csv --draft=try --reason=dearer",
        f"import_table gold_prices {inputs}/bad.csv",
        f"import_table items {inputs}/list.csv --map code=id --map kind=category --word category:blade=weapon"
        " --add-column Reach=whole --dry-run",
        f"import_table heroes {inputs}/overrides.csv",
        f"import_table Pets {inputs}/folder/Pets.csv --new-table --key=id --dry-run",
        f"import_images skills {inputs}/more-icons --column=icon --designers-only --dry-run",
        f"import_translations {inputs}/ja.xlsx",
        "export_translations --out={out}/ja.xlsx --language=ja",
        "merge_draft try",
        "diff 2 main",
        "release --note=third",
        "promote production 3 --force",
        "rollback production --waiting=keep --force",
        "promote production 3 --at=2031-02-01T00:00Z --force",
        "promotions --cancel=3",
        "follow staging --draft=try",
        "follow staging",
        "channel_token staging --label=new --client",
        "promote nowhere 1",
    ]
    lines = [
        "setup",
        *(f"validate --game={game}" for game in SAMPLES),
        f"validate --file={data}",
        "validate --game=nothing",
        "offers --floor=1 --biome=forest --seed=1 --game=delivery",
        "odds --floor=999 --biome=forest",
        "simulate --persona=casual --players=5 --runs=5",
        f"{pull} --check",
        pull,
        f"{pull} --check",
        f"{_PULL} --token={secrets['revoked']} --out={{out}}/refused",
        f"import_tables {inputs}/folder --new-tables --new-game=moved",
        "schema --game=moved",
        *(f"{line} {_GAME}" for line in in_the_workshop),
        "backup {out}/backup.zip",
        f"restore {inputs}/prices.csv",
    ]
    return [f"{line} --json" for line in lines]


def _requests():
    """In this order, after the calls. The last edit leaves an error, which holds `staging` back."""
    edits = [
        {"op": "add", "table": "skills", "values": {"id": 3, "name": "Bolt", "power": "1,200"}},
        {"op": "update", "table": "Heroes", "key": "ari", "values": {"Max HP": 90, "decimal_1": None}},
        {"op": "delete", "table": "hero_skills", "key": "ari/2"},
    ]
    unfit, too_strong = ([{"op": "update", "table": "heroes", "key": "bo", "values": {"hp": hp}}] for hp in ("x", 9000))
    bodies = [
        {"edits": edits, "dry_run": True},
        {"edits": edits, "reason": "By a script", "request_id": "once"},
        {"edits": edits, "reason": "By a script", "request_id": "once"},
        {"edits": unfit},
        {"edits": too_strong, "base_revision": 1},
        {"edits": too_strong, "dryrun": True},
    ]
    form = {"table": "heroes", "dry_run": "true"}
    return [
        {"as": "designer", "get": f"{_DRAFT}/schema"},
        {"as": "designer", "get": f"{_DRAFT}/findings"},
        {"as": "designer", "get": f"{_DRAFT}/tables/nothing/rows"},
        {"as": "designer", "get": "/api/v1/games/delivery/drafts/main/schema"},
        {"as": "server", "get": f"{_DRAFT}/schema"},
        *({"as": who, "get": f"{_CHANNELS}/production/bundle"} for who in ("revoked", "staging", "designer")),
        {"as": "server", "get": f"{_CHANNELS}/production/bundle", "if changed": True},
        {"as": "server", "get": f"{_CHANNELS}/production/offers?floor=999&biome=forest&seed=1"},
        *({"as": "designer", "post": f"{_DRAFT}/edits", "json": body} for body in bodies),
        {"as": "viewer", "post": f"{_DRAFT}/edits", "json": {"edits": too_strong}},
        {"as": "designer", "post": f"{_DRAFT}/import", "form": form, "file": "inputs/overrides.csv"},
        {
            "as": "designer",
            "post": f"{_DRAFT}/import",
            "form": {"new_tables": "true"},
            "file": "inputs/folder/Pets.csv",
        },
        {"as": "designer", "post": f"{_DRAFT}/edits", "json": {"edits": too_strong}},
        {"as": "staging", "get": f"{_CHANNELS}/staging/offers?floor=3&biome=forest&seed=4"},
    ]
