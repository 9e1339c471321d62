"""The Ochl tab: wallet steps, moving Ochl between vault and wallet, and carriage passes."""

from dataclasses import replace

from economy.modules.academy.hub.state import Carriage, Hub, Refusal, after_paying, require_amount, require_home
from economy.modules.academy.tables import CARRIAGE_PASSES, WALLET_LADDER, LadderStep, setting
from economy.modules.academy.wallet import capacity_at
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural

HOUR = 3_600_000


def next_step(snapshot: Snapshot, step: int) -> LadderStep:
    if step >= setting(snapshot, "walletMaxStep"):
        raise Refusal("top-step", Message("The wallet is at step {step}, and no higher step is on sale.", step=step))
    if (row := snapshot[WALLET_LADDER].find(step + 1)) is None:
        raise Refusal("no-such-step", Message("The ladder has no step {step}.", step=step + 1))
    return row


def upgrade_wallet(snapshot: Snapshot, hub: Hub, source: str) -> Hub:
    """`source` is "vault" or "wallet"."""
    require_home(hub)
    row = next_step(snapshot, hub.step)
    if source not in ("vault", "wallet") or row.pay_source not in (source, "either"):
        allowed = {
            "vault": Message("Step {step} is paid from the vault only.", step=row.step),
            "wallet": Message("Step {step} is paid from the wallet only.", step=row.step),
            "either": Message("Step {step} is paid from the vault or the wallet.", step=row.step),
            None: Message("Step {step} has no pay source.", step=row.step),
        }
        raise Refusal("wrong-source", allowed[row.pay_source])
    return replace(_paid(snapshot, hub, source, row.cost), step=row.step)


def transfer_ochl(snapshot: Snapshot, hub: Hub, amount: int, direction: str) -> Hub:
    """Moves as much of `amount` as is there and fits. A deposit goes from the vault into the wallet."""
    require_home(hub)
    require_amount(amount)
    if direction == "withdraw":
        if not hub.wallet:
            raise Refusal("wallet-empty", Message("The wallet is empty."))
        deposited = -min(amount, hub.wallet)
    elif direction == "deposit":
        capacity = capacity_at(snapshot, hub.step)
        if hub.step == 0 and not capacity:
            raise Refusal("wallet-locked", Message("The wallet is locked until step 1."))
        if hub.wallet >= capacity:
            raise Refusal(
                "wallet-full", Message("The wallet is full: its capacity is {capacity:,}.", capacity=capacity)
            )
        if not hub.vault:
            raise Refusal("vault-empty", Message("The vault is empty."))
        deposited = min(amount, hub.vault, capacity - hub.wallet)
    else:
        raise Refusal("bad-direction", Message("Ochl is either deposited or withdrawn."))
    return replace(hub, vault=hub.vault - deposited, wallet=hub.wallet + deposited)


def active_carriages(hub: Hub, now: int) -> tuple[Carriage, ...]:
    return tuple(carriage for carriage in hub.carriages if carriage.ends_at > now)


def buy_pass(snapshot: Snapshot, hub: Hub, hours: int, now: int) -> Hub:
    require_home(hub)
    require_amount(now, least=0)
    if (row := snapshot[CARRIAGE_PASSES].find(hours)) is None:
        raise Refusal("not-on-sale", Message("There is no {hours}-hour pass.", hours=hours))
    active, most = active_carriages(hub, now), setting(snapshot, "maxCarriages")
    if len(active) >= most:
        raise Refusal(
            "too-many-carriages",
            Plural(
                "At most {count:,} pass can be active at once.",
                "At most {count:,} passes can be active at once.",
                count=most,
            ),
        )
    paid = paid_for_service(snapshot, hub, row.price)
    return replace(paid, carriages=(*active, Carriage(hours, now + hours * HOUR)))


def paid_for_service(snapshot: Snapshot, hub: Hub, price: int) -> Hub:
    """From the wallet, or from the vault while the wallet is locked."""
    return _paid(snapshot, hub, "wallet" if hub.step else "vault", price)


def _paid(snapshot: Snapshot, hub: Hub, source: str, price: int) -> Hub:
    if source == "vault":
        return replace(hub, vault=after_paying(source, hub.vault, price))
    # A wallet may hold more than its capacity after a rebalance, and may spend it.
    if price > max(capacity := capacity_at(snapshot, hub.step), hub.wallet):
        raise Refusal(
            "wallet-too-small",
            Message(
                "That takes {price:,} Ochl from the wallet, which can hold only {capacity:,} at step {step}.",
                price=price,
                capacity=capacity,
                step=hub.step,
            ),
        )
    return replace(hub, wallet=after_paying(source, hub.wallet, price))
