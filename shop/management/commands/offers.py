from argparse import ArgumentParser
from typing import Any

from economy.modules.academy.circle.offers import Pool, circle_of
from economy.tables.snapshot import Snapshot
from shop.management.shops import CircleCommand, price_text


class Command(CircleCommand):
    help = "Shows what one summon circle offers, as the exported runtime would draw it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=int, required=True)
        parser.add_argument("--reroll", type=int, default=0, help="rerolls so far; default: %(default)s")

    def run_on_pool(self, snapshot: Snapshot, pool: Pool, /, **options: Any) -> None:
        circle = circle_of(snapshot)
        offers = circle.draw(pool, options["seed"], options["reroll"])
        cost = circle.reroll_cost(options["reroll"])
        lines = [f"{price_text(offer.price):>12}  {offer.item.id}  {offer.item.name}" for offer in offers]
        self.report(
            {"offers": [{"id": offer.item.id, "price": offer.price} for offer in offers], "reroll_cost": cost},
            "\n".join([*(lines or ["The pool is empty."]), f"The next reroll costs {cost:,} Ochl."]),
        )
