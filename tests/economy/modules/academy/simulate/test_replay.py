"""The simulator obeys the hub: its players, given the same luck and played through the transactions, end up alike."""

from collections import Counter
from contextlib import suppress
from itertools import cycle, islice

import pytest

from bench.simulating import plain_simulation
from economy.modules.academy import hub as transactions
from economy.modules.academy.hub import Hub, Refusal
from economy.modules.academy.simulate.crowd import Crowd
from economy.modules.academy.simulate.luck import Dice
from economy.modules.academy.simulate.plan import Plan
from economy.modules.academy.simulate.running import find_persona, simulate
from tests.economy.modules.academy.simulate.scenarios import SCENARIOS, scenario

SEED = 11


def luck_by_player(players, runs):
    dice = Dice(SEED, 0, players)
    return list(zip(*(dice.words().tolist() for _ in range(runs + 1)), strict=True))


class Player:
    """Knows what it wants, and leaves every price, capacity and slot to the transactions."""

    def __init__(self, snapshot, plan, joins):
        self.snapshot, self.plan, self.hub = snapshot, plan, Hub()
        self.earned = self.circle_spent = self.run = 0
        self.stored, self.sold = Counter(), Counter()
        self.basics = [item.id for item, _ in plan.basics]
        purchases = plan.circle.purchases if plan.circle else []
        self.round = islice(cycle(purchases), (joins >> 1) % max(len(purchases), 1), None)
        self.wanted = next(self.round, None)
        self.buy_steps()

    def do(self, transaction, *arguments):
        self.hub = transaction(self.snapshot, self.hub, *arguments)

    def held(self, item_id):
        return sum(stack.qty for stack in self.hub.warehouse if stack.id == item_id)

    def play(self, bits):
        plan, self.run = self.plan, self.run + 1
        won = int(plan.ochl_by_roll[bits & 0xFFFF])
        loot = [
            (each.item.id, int(each.count_by_roll[bits >> 16 * each.item.tier & 0xFFFF])) for each in plan.materials
        ]
        self.earned += won
        before = {each.item.id: self.held(each.item.id) for each in plan.materials}
        rows_before = len(self.hub.warehouse)
        self.do(transactions.set_out, self.hub.vault)
        self.hub = transactions.collect(self.hub, won, [pair for pair in loot if pair[1]])
        self.shop_in_circle()
        self.do(transactions.return_home)
        for row in reversed(range(rows_before, len(self.hub.warehouse))):
            if self.hub.warehouse[row].id not in before:
                self.do(transactions.sell_stack, row, 1)
        for item_id, held in before.items():
            self.stored[item_id] += self.held(item_id) - held
            self.sell_share(item_id)
        self.buy_steps()
        for _ in range(plan.pace.passes_wanted_after(self.run)):
            self.from_the_wallet_if_need_be(
                transactions.buy_pass, plan.persona.pass_hours, plan.pace.clock_after(self.run)
            )
        with suppress(Refusal):
            while self.basics:
                self.do(transactions.buy_basic, self.basics[0])
                self.basics.pop(0)

    def shop_in_circle(self):
        share = self.earned * self.plan.persona.circle_percent // 100
        with suppress(Refusal):
            while (offer := self.wanted) and self.circle_spent + offer.price <= share:
                self.do(transactions.enter_circle, offer.visit.floor, offer.visit.biome, offer.visit.seed)
                self.do(transactions.buy_offer, offer.slot)
                if offer.resale is None:
                    self.hub = transactions.use_up(self.hub, len(self.hub.run.backpack) - 1)
                self.circle_spent, self.wanted = self.circle_spent + offer.price, next(self.round)

    def sell_share(self, item_id):
        with suppress(Refusal):
            while due := self.stored[item_id] * self.plan.persona.sold_percent // 100 - self.sold[item_id]:
                row = max(index for index, stack in enumerate(self.hub.warehouse) if stack.id == item_id)
                qty = min(due, self.hub.warehouse[row].qty)
                self.do(transactions.sell_stack, row, qty)
                self.sold[item_id] += qty

    def buy_steps(self):
        while any(
            self.from_the_wallet_if_need_be(transactions.upgrade_wallet, source) for source in ("vault", "wallet")
        ):
            pass

    def from_the_wallet_if_need_be(self, transaction, *arguments):
        for deposit in (False, True):
            with suppress(Refusal):
                hub = transactions.transfer_ochl(self.snapshot, self.hub, 10**9, "deposit") if deposit else self.hub
                self.hub = transaction(self.snapshot, hub, *arguments)
                if self.hub.wallet:
                    self.do(transactions.transfer_ochl, 10**9, "withdraw")
                return True
        return False


@pytest.mark.parametrize("name", SCENARIOS)
def test_players_replayed_through_the_transactions_have_the_same_balances_after_every_run(name):
    snapshot = scenario(name)
    players, runs = (2, 25) if name == "cheap circle" else (5, 120)
    plan, luck = Plan(snapshot, find_persona(snapshot, "regular")), luck_by_player(players, runs)
    crowd, replayed = Crowd(plan, SEED, 0, players), [Player(snapshot, plan, words[0]) for words in luck]
    for run in range(1, runs + 1):
        crowd.play_run()
        for index, player in enumerate(replayed):
            player.play(luck[index][run])
            hub = player.hub
            simulated = [each[index] for each in (crowd.ochl, crowd.gold, crowd.ladder.level, crowd.slots_used)]
            assert [hub.vault + hub.wallet, hub.gold, hub.step, len(hub.warehouse)] == simulated, (run, index)
    assert crowd.circle_spent.all()
    assert crowd.passes_spent.all()
    assert crowd.lost.any() == (name in ("cramped warehouse", "cheap circle"))


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_benchmarks_plain_loop_is_the_same_model(name):
    snapshot, players, runs = scenario(name), 40, 170
    persona, luck = find_persona(snapshot, "regular"), luck_by_player(players, runs)
    plain = plain_simulation(Plan(snapshot, persona), players, runs, lambda player: iter(luck[player]))
    fast = simulate(snapshot, persona, players, runs, SEED)
    for figure in ("steps", "affordable", "owned", "balances", "totals", "hindered"):
        assert getattr(plain, figure) == getattr(fast, figure), figure
