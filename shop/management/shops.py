"""What the commands on one summon circle share: --floor, --biome and --arcane."""

from argparse import ArgumentParser
from typing import Any

from economy.modules.academy.circle.offers import NoSuchShop, Pool, circle_of
from economy.tables.snapshot import Snapshot
from shop.management.base import DraftCommand, WrongCall
from shop.management.times import AskedTime, add_time_arguments
from shop.models import Draft
from shop.snapshots import snapshot_of


class CircleCommand(DraftCommand):
    """Subclasses implement `run_on_pool`."""

    module = "shop"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--floor", type=int, required=True)
        parser.add_argument("--biome", required=True, help="a biome's id")
        parser.add_argument("--arcane", action="store_true", help="weigh tiers by their arcane percent")
        add_time_arguments(parser)

    def run_on_pool(self, snapshot: Snapshot, pool: Pool, /, **options: Any) -> None:
        raise NotImplementedError

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot = AskedTime.of(options).game(snapshot_of(draft))
        try:
            pool = circle_of(snapshot).pool(options["floor"], options["biome"], options["arcane"])
            self.run_on_pool(snapshot, pool, **options)
        except NoSuchShop as wrong:
            raise WrongCall(wrong.message) from wrong


def price_text(price: int | None) -> str:
    return "no price" if price is None else f"{price:,} Ochl"
