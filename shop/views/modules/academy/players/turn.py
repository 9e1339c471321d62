"""What a move in the hub has to go on, and how it reads its form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from economy.modules.academy.hub import Hub, Refusal
from economy.modules.items.tables import ITEMS
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE, LONGEST_NAME, clean_text
from economy.text.messages import Message, Wording
from economy.text.numbers import BadValue, Unit, read_within
from shop.views.modules.academy.players.playthrough import Playthrough
from shop.views.modules.academy.players.terms import Terms

# The number fields that people type in, each with its label and its unit.
_TYPED: dict[str, tuple[Message, Unit | None]] = {
    "gold": (Message("Gold"), "gold"),
    "vault": (Message("Vault"), "ochl"),
    "wallet": (Message("Wallet"), "ochl"),
    "step": (Message("Step"), "rank"),
    "amount": (Message("Ochl"), "ochl"),
    "ochl": (Message("Ochl to take"), "ochl"),
    "seed": (Message("Seed"), None),
    "qty": (Message("How many"), None),
}

Played = tuple[Playthrough, Wording]


@dataclass(frozen=True)
class Turn:
    snapshot: Snapshot
    playthrough: Playthrough
    form: Mapping[str, object]

    @property
    def hub(self) -> Hub:
        return self.playthrough.hub

    def number(self, name: str, most: int = LARGEST_WHOLE, least: int = 0) -> int:
        label, unit = _TYPED.get(name, (name, None))
        try:
            return int(read_within(self.form.get(name, ""), least, most, unit=unit))
        except BadValue as bad:
            raise BadValue(Message("{field}: {problem}", field=label, problem=bad.message)) from None

    def text(self, name: str) -> str:
        text = clean_text(self.form.get(name, ""))
        if len(text) > LONGEST_NAME:
            raise BadValue(Message("The text is longer than {limit:,} characters.", limit=LONGEST_NAME))
        return text

    def flag(self, name: str) -> bool:
        return bool(self.form.get(name))

    def saw(self, terms: Terms) -> bool:
        return self.form.get("seen", str(terms)) == str(terms)

    def require_seen(self, terms: Terms) -> None:
        """A colleague's edit, or a move just before, may have changed what a button stands for."""
        if not self.saw(terms):
            message = Message("Nothing was done, because it changed just before. {now}", now=terms.told)
            raise Refusal("terms-changed", message)

    def name_of(self, item_id: str) -> str:
        return str(name_in(self.snapshot, ITEMS, item_id))

    def ending(self, hub: Hub, notice: Wording) -> Played:
        # The chosen slot would point at another stack once rows have moved up.
        slot = self.playthrough.slot if len(hub.warehouse) >= len(self.hub.warehouse) else None
        return replace(self.playthrough, hub=hub, slot=slot), notice

    def then(self, playthrough: Playthrough) -> "Turn":
        return replace(self, playthrough=playthrough)
