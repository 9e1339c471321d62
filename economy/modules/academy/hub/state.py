"""One player's state, and the checks that every transaction shares."""

from dataclasses import dataclass

from economy.text.messages import Explained, Message

# JavaScript counts exactly up to here.
LARGEST_BALANCE = 2**53 - 1


class Refusal(Explained):
    """The hub says no, and nothing has changed."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Stack:
    """One slot of the warehouse."""

    id: str
    qty: int = 1
    # Set on an orb that has not hatched.
    hatch_ready_at: int | None = None


@dataclass(frozen=True, slots=True)
class Packed:
    """Something in a run's backpack. A copy of basic gear does not come home."""

    id: str
    qty: int = 1
    copied: bool = False


@dataclass(frozen=True, slots=True)
class Carriage:
    hours: int
    # Milliseconds on the game's clock.
    ends_at: int


@dataclass(frozen=True, slots=True)
class Visit:
    """The summon circle that the player stands in."""

    floor: int
    biome: str
    seed: int
    arcane: bool = False
    reroll: int = 0
    sold: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Run:
    reserve: int
    ruins: bool = False
    backpack: tuple[Packed, ...] = ()
    circle: Visit | None = None


@dataclass(frozen=True, slots=True)
class Hub:
    gold: int = 0
    vault: int = 0
    wallet: int = 0
    step: int = 0
    warehouse: tuple[Stack, ...] = ()
    carriages: tuple[Carriage, ...] = ()
    run: Run | None = None
    # Only in a save from before the ladder.
    legacy_tier: str | None = None

    def __post_init__(self) -> None:
        if max(self.gold, self.vault + self.wallet + (self.run.reserve if self.run else 0)) > LARGEST_BALANCE:
            raise Refusal("too-large", Message("A balance cannot pass {limit:,}.", limit=LARGEST_BALANCE))


def require_home(hub: Hub) -> None:
    if hub.run is not None:
        raise Refusal("on-a-run", Message("The player is on a run. Return to the hub first."))


def require_run(hub: Hub) -> Run:
    if hub.run is None:
        raise Refusal("not-on-a-run", Message("The player is in the hub. Set out on a run first."))
    return hub.run


def require_amount(amount: int, least: int = 1) -> None:
    if not least <= amount <= LARGEST_BALANCE:
        raise Refusal(
            "bad-amount",
            Message("The amount is a whole number from {least} to {most:,}.", least=least, most=LARGEST_BALANCE),
        )


_SHORT = {
    "gold": Message("That takes {price:,} gold, and the player has {held:,}."),
    "vault": Message("That takes {price:,} Ochl, and the vault holds {held:,}."),
    "wallet": Message("That takes {price:,} Ochl, and the wallet holds {held:,}. Deposit from the vault first."),
    "reserve": Message("That takes {price:,} Ochl, and the run’s reserve holds {held:,}."),
}


def after_paying(purse: str, held: int, price: int) -> int:
    if price > held:
        raise Refusal(f"{purse}-short", Message(_SHORT[purse].template, price=price, held=held))
    return held - price
