from typing import Any

from economy.modules.academy.circle.cell import cell_odds, odds_document
from economy.modules.academy.circle.offers import Pool
from economy.tables.snapshot import Snapshot
from economy.text.chances import five_digits
from shop.management.shops import CircleCommand, price_text


class Command(CircleCommand):
    help = "Shows each item's exact chance of being among one summon circle's offers."

    def run_on_pool(self, snapshot: Snapshot, pool: Pool, /, **options: Any) -> None:
        cell = cell_odds(snapshot, pool.floor, pool.biome.id, pool.arcane)
        lines = [
            f"{five_digits(odds.probability):>10}%  {price_text(odds.price):>12}  {odds.item.id}  {odds.item.name}"
            for odds in cell.likeliest(cell.size)
        ]
        if lines and (price := cell.expected_price()) is not None:
            lines.append(f"A whole shop costs {price:,.1f} Ochl on average.")
        self.report(odds_document(cell), "\n".join(lines) or "The pool is empty.")
