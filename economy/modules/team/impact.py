"""Modules that the game gains or loses."""

from collections.abc import Iterator

from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


def switched_modules(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for name, module in after.declared.modules.items():
        if name in after.modules - before.modules:
            yield Message("The game gains the module “{module}”.", module=module.title)
        elif name in before.modules - after.modules:
            yield Message("The game loses the module “{module}”, with all that it offers.", module=module.title)
