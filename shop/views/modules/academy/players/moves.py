"""The hub page's buttons. Each reads its form, calls a transaction, and says what happened."""

from collections.abc import Callable
from dataclasses import replace

from economy.maths.rng import LARGEST_SEED
from economy.modules.academy import hub as transactions
from economy.modules.academy.hub import HOUR, Stack
from economy.modules.academy.hub.saves import OCHL_WALLET_PREFIX
from economy.modules.academy.hub.state import require_run
from economy.modules.academy.hub.warehouse import row_at, stored_whole, warehouse_full, without
from economy.modules.academy.simulate.rewards import rewards_of_clear
from economy.modules.academy.simulate.tables import PERSONAS, Persona
from economy.modules.academy.tables import CARRIAGE_PASSES, GOLD_PRICES, WALLET_LADDER, WALLET_MIGRATIONS, setting
from economy.modules.academy.wallet import capacity_at
from economy.modules.items.lookup import find_item, items_called
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording, excerpt, listing
from economy.text.numbers import BadValue
from shop.views.modules.academy.players import terms
from shop.views.modules.academy.players.cosmetics import bought_cosmetic
from shop.views.modules.academy.players.playthrough import Playthrough
from shop.views.modules.academy.players.turn import Played, Turn

_MOST_AT_ONCE = 9_999

MOVES: dict[str, Callable[[Turn], Played]] = {}


def _move(function: Callable[[Turn], Played]) -> Callable[[Turn], Played]:
    MOVES[function.__name__] = function
    return function


def persona_of(snapshot: Snapshot, playthrough: Playthrough) -> Persona | None:
    return snapshot[PERSONAS].find(playthrough.persona) or next(iter(snapshot[PERSONAS]), None)


@_move
def look(turn: Turn) -> Played:
    return turn.playthrough, ""


@_move
def open_tab(turn: Turn) -> Played:
    return replace(turn.playthrough, tab="ochl" if turn.text("tab") == "ochl" else "gold"), ""


@_move
def choose_slot(turn: Turn) -> Played:
    turn.require_seen(terms.of_slot(turn.snapshot, row_at(turn.hub.warehouse, turn.number("row"))))
    return replace(turn.playthrough, slot=turn.number("row")), ""


@_move
def buy_basic(turn: Turn) -> Played:
    if offer := turn.snapshot[GOLD_PRICES].find(turn.text("item")):
        turn.require_seen(terms.of_basic(turn.snapshot, offer.item, offer.price))
    hub = transactions.buy_basic(turn.snapshot, turn.hub, turn.text("item"))
    return turn.ending(hub, Message("Bought: {item}.", item=turn.name_of(turn.text("item"))))


@_move
def buy_cosmetic(turn: Turn) -> Played:
    return bought_cosmetic(turn)


@_move
def sell(turn: Turn) -> Played:
    row, qty = turn.number("row"), turn.number("qty", least=1)
    turn.require_seen(terms.of_sale(turn.snapshot, row_at(turn.hub.warehouse, row)))
    hub = transactions.sell_stack(turn.snapshot, turn.hub, row, qty)
    name = turn.name_of(turn.hub.warehouse[row].id)
    return turn.ending(
        hub, Message("Sold {item} × {qty:,} for {gold:,} gold.", item=name, qty=qty, gold=hub.gold - turn.hub.gold)
    )


@_move
def bulk_sale(turn: Turn) -> Played:
    up_to, with_gear = turn.number("up_to"), turn.flag("gear")
    turn.require_seen(terms.of_bulk_sale(turn.snapshot, turn.hub, up_to, with_gear))
    hub = transactions.bulk_sale(turn.snapshot, turn.hub, up_to, with_gear, turn.number("confirmations"))
    return turn.ending(hub, Message("The bulk sale brought {gold:,} gold.", gold=hub.gold - turn.hub.gold))


@_move
def upgrade(turn: Turn) -> Played:
    turn.require_seen(terms.of_step(transactions.next_step(turn.snapshot, turn.hub.step)))
    hub = transactions.upgrade_wallet(turn.snapshot, turn.hub, turn.text("source"))
    capacity = capacity_at(turn.snapshot, hub.step)
    return turn.ending(
        hub, Message("The wallet is at step {step}, and holds up to {capacity:,}.", step=hub.step, capacity=capacity)
    )


@_move
def transfer(turn: Turn) -> Played:
    hub = transactions.transfer_ochl(turn.snapshot, turn.hub, turn.number("amount", least=1), turn.text("direction"))
    if (moved := hub.wallet - turn.hub.wallet) > 0:
        return turn.ending(hub, Message("Deposited {ochl:,} Ochl in the wallet.", ochl=moved))
    return turn.ending(hub, Message("Withdrew {ochl:,} Ochl to the vault.", ochl=-moved))


@_move
def buy_pass(turn: Turn) -> Played:
    if row := turn.snapshot[CARRIAGE_PASSES].find(turn.number("hours")):
        turn.require_seen(terms.of_pass(row))
    hub = transactions.buy_pass(turn.snapshot, turn.hub, turn.number("hours"), turn.playthrough.now)
    notice = Plural(
        "A carriage is hired for {count:,} hour.",
        "A carriage is hired for {count:,} hours.",
        count=turn.number("hours"),
    )
    return turn.ending(hub, notice)


@_move
def wait(turn: Turn) -> Played:
    now = turn.playthrough.now + turn.number("hours", _MOST_AT_ONCE) * HOUR
    before, after = (len(transactions.active_carriages(turn.hub, at)) for at in (turn.playthrough.now, now))
    ran_out = Message("Time has passed. Passes that ran out: {count}.", count=before - after)
    return replace(turn.playthrough, now=now), ran_out if before > after else Message("Time has passed.")


@_move
def set_out(turn: Turn) -> Played:
    ochl, ruins, biome = turn.number("ochl"), turn.flag("ruins"), turn.text("biome")
    hub = transactions.set_out(turn.snapshot, turn.hub, ochl, ruins)
    playthrough = replace(_starting_a_run(turn), hub=hub, biome=biome, seed=turn.number("seed", LARGEST_SEED))
    if not ruins and biome:
        playthrough, _ = climb(turn.then(playthrough))
    return playthrough, Message("Set out with {ochl:,} Ochl. The wallet stays in the hub.", ochl=ochl)


def _starting_a_run(turn: Turn) -> Playthrough:
    return replace(turn.playthrough, runs=turn.playthrough.runs + 1, persona=turn.text("persona"), slot=None)


@_move
def climb(turn: Turn) -> Played:
    visit = require_run(turn.hub).circle
    floor = (visit.floor if visit else 0) + (turn.number("floors", least=1) if "floors" in turn.form else 1)
    hub = transactions.enter_circle(turn.snapshot, turn.hub, floor, turn.playthrough.biome, turn.playthrough.seed)
    return turn.ending(hub, Message("The circle before floor {floor}.", floor=floor))


@_move
def win(turn: Turn) -> Played:
    ochl, loot = rewards_of_clear(turn.snapshot, persona_of(turn.snapshot, turn.playthrough), turn.playthrough.clears)
    playthrough = replace(
        turn.playthrough, hub=transactions.collect(turn.hub, ochl, loot), clears=turn.playthrough.clears + 1
    )
    found = listing(f"{turn.name_of(item)} × {qty:,}" for item, qty in loot)
    if not loot:
        return playthrough, Message("A clear: {ochl:,} Ochl.", ochl=ochl)
    return playthrough, Message("A clear: {ochl:,} Ochl, {loot}.", ochl=ochl, loot=found)


@_move
def buy_offer(turn: Turn) -> Played:
    slot, visit = turn.number("slot"), require_run(turn.hub).circle
    if visit and slot < len(offers := transactions.circle_offers(turn.snapshot, visit)):
        turn.require_seen(terms.of_offer(offers[slot]))
    hub = transactions.buy_offer(turn.snapshot, turn.hub, slot)
    return turn.ending(hub, Message("Bought: {item}.", item=turn.name_of(require_run(hub).backpack[-1].id)))


@_move
def reroll(turn: Turn) -> Played:
    if visit := require_run(turn.hub).circle:
        turn.require_seen(terms.of_reroll(turn.snapshot, visit))
    return turn.ending(
        transactions.reroll(turn.snapshot, turn.hub, turn.flag("arcane")), Message("The circle shows new offers.")
    )


@_move
def use_up(turn: Turn) -> Played:
    packed = row_at(require_run(turn.hub).backpack, turn.number("row"))
    turn.require_seen(terms.of_slot(turn.snapshot, packed))
    hub = transactions.use_up(turn.hub, turn.number("row"))
    return turn.ending(hub, Message("Used up: {item}.", item=turn.name_of(packed.id)))


@_move
def return_home(turn: Turn) -> Played:
    hub = transactions.return_home(turn.snapshot, turn.hub)
    notice = Message("Home again. {ochl:,} Ochl went into the vault.", ochl=hub.vault - turn.hub.vault)
    return turn.ending(hub, _with_losses(turn, notice))


def _with_losses(turn: Turn, notice: Wording) -> Wording:
    lost = [f"{turn.name_of(each.id)} × {each.qty:,}" for each in transactions.lost_on_return(turn.snapshot, turn.hub)]
    return Message("{notice} Lost for want of a slot: {lost}.", notice=notice, lost=listing(lost)) if lost else notice


@_move
def quick_run(turn: Turn) -> Played:
    """Out, one clear, and home."""
    out = replace(_starting_a_run(turn), hub=transactions.set_out(turn.snapshot, turn.hub, 0))
    cleared, notice = win(turn.then(out))
    home = replace(cleared, hub=transactions.return_home(turn.snapshot, cleared.hub))
    return home, _with_losses(turn.then(cleared), notice)


@_move
def load_old_save(turn: Turn) -> Played:
    if (old := turn.snapshot[WALLET_MIGRATIONS].find(turn.text("tier"))) is None:
        raise BadValue(Message("There is no old wallet “{tier}”.", tier=excerpt(turn.text("tier"))))
    if turn.flag("as_item"):
        saved = replace(turn.hub, warehouse=(*turn.hub.warehouse, Stack(OCHL_WALLET_PREFIX + old.legacy_tier)))
    else:
        saved = replace(turn.hub, legacy_tier=old.legacy_tier)
    hub = transactions.migrate_wallets(turn.snapshot, saved)
    notice = Message(
        "The old wallet “{tier}” held {old:,}. The player is now at step {step}, which holds {capacity:,}.",
        tier=old.legacy_tier,
        old=old.legacy_capacity,
        step=hub.step,
        capacity=capacity_at(turn.snapshot, hub.step),
    )
    return replace(turn.playthrough, hub=hub, tab="ochl", slot=None), notice


@_move
def set_balances(turn: Turn) -> Played:
    step = turn.number("step", max((row.step for row in turn.snapshot[WALLET_LADDER]), default=0))
    if (wallet := turn.number("wallet")) > (capacity := capacity_at(turn.snapshot, step)):
        raise BadValue(Message("At step {step} the wallet holds at most {capacity:,}.", step=step, capacity=capacity))
    hub = replace(turn.hub, gold=turn.number("gold"), vault=turn.number("vault"), wallet=wallet, step=step)
    return turn.ending(hub, Message("The balances are set."))


@_move
def give(turn: Turn) -> Played:
    """An unregistered id can be tried too, but only on purpose."""
    if not (typed := turn.text("item")):
        raise BadValue(Message("Type an item’s name or id."))
    made_up = turn.flag("unregistered") and not items_called(turn.snapshot, typed)
    item_id = typed if made_up else find_item(turn.snapshot, typed).id
    qty, warehouse = turn.number("qty", _MOST_AT_ONCE, 1), turn.hub.warehouse
    if turn.flag("unhatched"):
        if len(warehouse) + qty > setting(turn.snapshot, "warehouseSlots"):
            raise warehouse_full(turn.snapshot)
        warehouse += (Stack(item_id, 1, turn.playthrough.now + 24 * HOUR),) * qty
    else:
        warehouse = stored_whole(turn.snapshot, warehouse, item_id, qty)
    notice = Message("Put in the warehouse: {item} × {qty:,}.", item=turn.name_of(item_id), qty=qty)
    return turn.ending(replace(turn.hub, warehouse=warehouse), notice)


@_move
def take_away(turn: Turn) -> Played:
    stack = row_at(turn.hub.warehouse, turn.number("row"))
    turn.require_seen(terms.of_slot(turn.snapshot, stack))
    hub = replace(turn.hub, warehouse=without(turn.hub.warehouse, turn.number("row"), stack.qty))
    return turn.ending(hub, Message("Taken out of the warehouse: {item}.", item=turn.name_of(stack.id)))


@_move
def reset(turn: Turn) -> Played:
    return Playthrough(tab=turn.playthrough.tab), Message("A new player, with nothing.")
