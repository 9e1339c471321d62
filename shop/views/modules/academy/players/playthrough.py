"""A designer's game in the hub. All of it travels with the address, so that Back undoes and a link reproduces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

from django.core import signing

from economy.modules.academy.hub import Hub, Refusal, from_save, to_save
from economy.text.messages import Message

_SIGNER = "shopsmith.hub.1"
# Thousands of different stacks. A long token is stored for its address, so it must not grow without end.
_LONGEST_TOKEN = 100_000


@dataclass(frozen=True)
class Playthrough:
    hub: Hub = field(default_factory=Hub)
    # Milliseconds since the player's first day began.
    now: int = 0
    runs: int = 0
    clears: int = 0
    # Whose luck a clear has.
    persona: str = "regular"
    # Where the present run goes.
    biome: str = ""
    seed: int = 1
    # For each cosmetic offer with a limit, its present period and the purchases in it.
    bought: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # What the page has open.
    tab: str = "gold"
    slot: int | None = None

    def token(self) -> str:
        values = {each.name: getattr(self, each.name) for each in fields(self)} | {"hub": to_save(self.hub)}
        token = signing.Signer(salt=_SIGNER).sign_object(values, compress=True)
        if len(token) > _LONGEST_TOKEN:
            raise Refusal("too-much", Message("The player would hold more than this page can keep in its address."))
        return token

    @classmethod
    def from_token(cls, token: str) -> "Playthrough":
        """Raises BadSignature for a token that this installation did not make."""
        values = signing.Signer(salt=_SIGNER).unsign_object(token)
        return cls(**values | {"hub": from_save(values["hub"])})
