"""Tracks of 20,000 levels against the same with 200: a save, the pages of curves and earners, and the impact report."""

from functools import partial
from itertools import count

from django.contrib.auth.models import User
from django.test import Client

from bench.harness import in_turns
from economy.changes import Add, Edit, Update, plan_edits
from economy.checks.impact import impact
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS
from economy.tables import new_uid
from shop.actions.edit import apply_edits
from shop.actions.samples import load_sample
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_in

LONG, SHORT = 20_000, 200
_costs = count(20)


def game_of(levels: int) -> Draft:
    """The sample `delivery`, whose earners share one track by formula, with a second track that is a table."""
    draft = load_sample("delivery", slug=f"delivery-{new_uid()}")
    vehicle = snapshot_of(draft)[UPGRADE_TRACKS].find("vehicle")
    assert vehicle
    curve = {"top_level": levels, "cost_growth": None, "cost_last": "1e26"}
    table = {"id": "typed", "name": "x", "currency": "coin", "cost_formula": "table", "effect_growth": 1}
    rows = [{"track": "typed", "level": level, "cost": level**6} for level in range(2, levels + 1)]
    edits: list[Edit] = [Update(UPGRADE_TRACKS.name, vehicle.uid, curve), Add(UPGRADE_TRACKS.name, table)]
    apply_edits(draft, [*edits, *(Add(UPGRADE_LEVELS.name, row) for row in rows)], author=None, door=Door.SETUP)
    return draft


def _new_first_cost(draft: Draft) -> Update:
    return Update(
        UPGRADE_TRACKS.name, snapshot_of(draft)[UPGRADE_TRACKS].by_key[("vehicle",)].uid, {"cost_first": next(_costs)}
    )


def _new_level_cost(draft: Draft) -> Update:
    return Update(
        UPGRADE_LEVELS.name, snapshot_of(draft)[UPGRADE_LEVELS].by_key["typed", 3].uid, {"cost": 100 + next(_costs)}
    )


def run() -> None:
    client, drafts = Client(headers={"Host": "localhost"}), [game_of(LONG), game_of(SHORT)]
    client.force_login(User.objects.create_superuser(f"bench-{new_uid()}"))

    def saved(draft: Draft, edit: Update) -> None:
        apply_edits(draft, [edit], author=None, door=Door.GRID)
        findings_in(draft.game, snapshot_of(draft))

    def opened(url: str) -> None:
        assert client.get(url).status_code == 200

    def reported(draft: Draft) -> None:
        impact(before := snapshot_of(draft), plan_edits(before, [_new_first_cost(draft)]).after)

    works = {
        "a formula's first cost, saved and checked": lambda draft: saved(draft, _new_first_cost(draft)),
        "one level of the table, saved and checked": lambda draft: saved(draft, _new_level_cost(draft)),
        "the curves up to the top level": lambda draft: opened(draft.url("upgrades", id="vehicle", to=LONG)),
        "the earners' page": lambda draft: opened(draft.url("earners")),
        "the impact report": reported,
    }
    for name, work in works.items():
        long, short = in_turns(*(partial(work, draft) for draft in drafts), repeat=5)
        print(f"{name}: {long * 1000:,.1f} ms at {LONG:,} levels, {short * 1000:,.1f} ms at {SHORT}", flush=True)
