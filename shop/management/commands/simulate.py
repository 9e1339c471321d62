from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from economy.modules.academy.simulate.obstacles import obstacles
from economy.modules.academy.simulate.outcome import PERCENTILES, Milestone, Outcome
from economy.modules.academy.simulate.plan import CannotSimulate
from economy.modules.academy.simulate.report import sheet_rows
from economy.modules.academy.simulate.running import Simulation, find_persona
from shop.management.base import DraftCommand, WrongCall
from shop.management.output import write_whole
from shop.models import Draft
from shop.sheets.writing import csv_bytes
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    module = "shop"
    help = "Simulates a persona's players: the runs and days to each wallet step and basic, and where they get stuck."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--persona", required=True, help="a persona's id")
        parser.add_argument("--players", type=int, default=2000, help="default: %(default)s")
        parser.add_argument("--runs", type=int, default=600, help="for each player; default: %(default)s")
        parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
        parser.add_argument("--csv", type=Path, metavar="FILE", help="also write every figure to this file")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot = snapshot_of(draft)
        try:
            persona = find_persona(snapshot, options["persona"])
            simulation = Simulation(snapshot, persona, options["players"], options["runs"], options["seed"])
        except CannotSimulate as refusal:
            raise WrongCall(refusal.message) from refusal
        for done in simulation.play():
            if self.stderr.isatty():
                self.stderr.write(f"{done:.0%}" if done < 1 else "    ", style_func=str, ending="\r")
        if options["csv"]:
            write_whole({options["csv"]: csv_bytes(sheet_rows(simulation.outcome))})
        self.report(_document(simulation.outcome), _text(simulation.outcome))


def _figures(outcome: Outcome, milestone: Milestone) -> dict[str, Any]:
    runs = {f"p{percent}": milestone.runs(percent) for percent in PERCENTILES}
    return {"reached": milestone.reached, **runs, "days": {name: outcome.day_of(run) for name, run in runs.items()}}


def _document(outcome: Outcome) -> dict[str, Any]:
    return {
        "wallet_steps": [{"step": step, **_figures(outcome, each)} for step, each in outcome.steps.items()],
        "basics": [
            {"id": item, **_figures(outcome, each), "affordable": _figures(outcome, outcome.affordable[item])}
            for item, each in outcome.owned.items()
        ],
        "flows": {
            group: {name: total / outcome.players for name, total in flows.items()}
            for group, flows in outcome.flows().items()
        },
        "stuck": [
            {"code": each.code, "share": each.share, "message": str(each.message)} for each in obstacles(outcome)
        ],
    }


def _text(outcome: Outcome) -> str:
    def line(name: str, milestone: Milestone) -> str:
        runs = [milestone.runs(percent) for percent in PERCENTILES]
        cells = ["—" if each is None else f"{each:,}" for each in (*runs, *map(outcome.day_of, runs))]
        return f"{name:<20}{milestone.reached:>8.1%}" + "".join(f"{cell:>10}" for cell in cells)

    heads = [f"{unit} p{percent}" for unit in ("runs", "days") for percent in PERCENTILES]
    return "\n".join(
        [
            f"{'':<20}{'reached':>8}" + "".join(f"{head:>10}" for head in heads),
            *(line(f"step {step}", each) for step, each in outcome.steps.items()),
            *(line(item, each) for item, each in outcome.owned.items()),
            *(
                str(each.message) if each.share is None else f"{each.share:.0%}: {each.message}"
                for each in obstacles(outcome)
            ),
        ]
    )
