"""What every game has, whichever modules are on."""

from economy.changes.computed_rows import ComputedRows
from economy.checks import Rules
from economy.checks.impact import Impact
from economy.checks.rule_integrity import refused_rules
from economy.checks.team_checks import failed_checks
from economy.formulas.conditions import with_holes_rewritten
from economy.formulas.rewriting import FormulaText
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.languages import following as translations
from economy.languages import rules as language_rules
from economy.languages.impact import changed_languages
from economy.languages.tables import LANGUAGES, TRANSLATED_COLUMNS, TRANSLATIONS
from economy.languages.titles import translation_title
from economy.modules.team import export_rules, rules
from economy.modules.team.codes import CODES
from economy.modules.team.derived import accepted_sentences
from economy.modules.team.impact import switched_modules
from economy.modules.team.own_impact import own_tables
from economy.modules.team.server_only_rules import exposed_to_the_client, refused_marks
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.derived import Grid
from economy.tables.game_settings import GAME_SETTINGS
from economy.tables.module import ALWAYS, Module
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.row_titles import RowTitles
from economy.tables.server_only import SERVER_ONLY
from economy.tables.team_rules import CHECKS, RULE_LEVELS
from economy.text.messages import Message

MODULE = Module(
    ALWAYS,
    Message("Game set-up"),
    Message("What every game has."),
    tables=(
        ACCEPTED_WARNINGS,
        GAME_SETTINGS,
        OWN_TABLES,
        OWN_COLUMNS,
        FORMULAS,
        CONSTANTS,
        CHECKS,
        RULE_LEVELS,
        SERVER_ONLY,
        LANGUAGES,
        TRANSLATED_COLUMNS,
        TRANSLATIONS,
    ),
    parts=(
        Grid(
            ACCEPTED_WARNINGS, (accepted_sentences,), filled_by=Message("To add one, press “Accept…” beside a warning.")
        ),
        rules.RULES,
        rules.RULES_OF_WORK,
        CODES,
        Rules((failed_checks,)),
        ComputedRows(refused_rules),
        FormulaText(CHECKS, "condition"),
        FormulaText(CHECKS, "message", with_holes_rewritten),
        export_rules.RULES,
        ComputedRows(refused_marks),
        Rules(against_live=(exposed_to_the_client,)),
        *translations.PARTS,
        language_rules.RULES,
        language_rules.CODES,
        RowTitles(TRANSLATIONS, translation_title),
        Impact({Message("Modules"): switched_modules}, rank=-1),
        Impact({Message("Own tables"): own_tables}, rank=2),
        Impact({Message("Languages"): changed_languages}, rank=3),
    ),
)
