"""What every game has, whichever modules are on."""

from economy.checks.impact import Impact
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.modules.team import export_rules, rules
from economy.modules.team.derived import accepted_sentences
from economy.modules.team.impact import switched_modules
from economy.modules.team.own_impact import own_tables
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.derived import Grid
from economy.tables.game_settings import GAME_SETTINGS
from economy.tables.module import ALWAYS, Module
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.text.messages import Message

MODULE = Module(
    ALWAYS,
    Message("Game set-up"),
    Message("What every game has."),
    tables=(ACCEPTED_WARNINGS, GAME_SETTINGS, OWN_TABLES, OWN_COLUMNS, FORMULAS, CONSTANTS),
    parts=(
        Grid(
            ACCEPTED_WARNINGS, (accepted_sentences,), filled_by=Message("To add one, press “Accept…” beside a warning.")
        ),
        rules.RULES,
        rules.WARNING_TITLES,
        export_rules.RULES,
        export_rules.WARNING_TITLES,
        Impact({Message("Modules"): switched_modules}, rank=-1),
        Impact({Message("Own tables"): own_tables}, rank=2),
    ),
)
