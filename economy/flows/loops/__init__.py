"""Ways round that end with more of something and less of nothing."""

from economy.flows.loops.loop import Loop
from economy.flows.loops.search import MOST_LOOPS, Loops, profit_loops

__all__ = ["MOST_LOOPS", "Loop", "Loops", "profit_loops"]
