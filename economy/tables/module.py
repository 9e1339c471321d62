"""The systems that a game can switch on. A game shows, checks and exports only the tables of its modules."""

from dataclasses import dataclass
from typing import Annotated

from economy.tables.columns import choice, yes_no
from economy.tables.table import Row, Table
from economy.text.messages import Message

# The module of the tables that every game has. It has no switch.
ALWAYS = "team"


@dataclass(frozen=True, eq=False)
class Module:
    name: str
    title: Message
    about: Message
    tables: tuple[Table[Row], ...]
    # What it gives each layer above, which asks for its own kind: `Grid`, `Rules`, `Impact` and so on.
    parts: tuple[object, ...] = ()
    # Those whose tables its own refer to, or that belong with it. They are on whenever it is.
    needs: tuple[str, ...] = ()
    on_by_default: bool = False
    # Read as its name in files.
    aliases: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for table in self.tables:
            object.__setattr__(table, "module", self.name)
            object.__setattr__(table, "customisable", self.name != ALWAYS and not table.defines)

    @property
    def is_off(self) -> Message:
        return Message("The module “{module}” is off in this draft. Switch it on under Modules.", module=self.title)


@dataclass(frozen=True, slots=True, kw_only=True)
class ModuleSwitch(Row):
    # The schema gives it its modules as choices.
    module: Annotated[str, choice(Message("Module"), (), key=True)]
    on: Annotated[bool, yes_no(Message("On"))] = True


MODULE_SWITCHES = Table(
    "modules",
    ModuleSwitch,
    Message("Module switches"),
    about=Message("Without a row here, the shop is on and every other module is off."),
    module=ALWAYS,
)
