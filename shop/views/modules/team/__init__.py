"""The pages on which a team makes and shapes its tables."""

from django.urls import path

from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.languages.tables import LANGUAGES, TRANSLATED_COLUMNS, TRANSLATIONS
from economy.modules.team import MODULE
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.server_only import SERVER_ONLY
from economy.tables.team_rules import CHECKS, RULE_LEVELS
from economy.text.messages import Message
from shop.pages import SET_UP, TABLE_DESIGN, TOOLS, Insert, Pages, Section, Tool
from shop.views import languages
from shop.views.flows.worth import currency_link, item_link
from shop.views.formulas import reach
from shop.views.modules.team import (
    check_editor,
    column_editor,
    overview,
    rule_list,
    server_only,
    table_deletion,
    table_editor,
    time_zone,
)

PAGES = Pages(
    MODULE,
    routes=[
        path("new-table/", table_editor.new_table_page, name="new_table"),
        path("columns/table/<str:uid>/", table_editor.table_page, name="own_table"),
        path("columns/table/<str:uid>/delete/", table_deletion.deletion_page, name="delete_table"),
        path("columns/", column_editor.column_page, name="custom_column"),
        path("time-zone/", time_zone.time_zone_page, name="time_zone"),
        path("server-only/", server_only.server_only_page, name="server_only"),
        path("rules/", rule_list.rules_page, name="rules"),
        path("rules/checks/", check_editor.check_page, name="check_editor"),
        *languages.ROUTES,
    ],
    sections=[
        Section(
            Message("Economy"),
            [Tool(Message("Economy map"), "economy_map"), Tool(Message("What is it worth?"), "worth")],
            heading=TOOLS,
        ),
        Section(FORMULAS.title, [Tool(Message("Tune constants"), "constants")], [FORMULAS, CONSTANTS], TOOLS),
        Section(
            Message("Rules"),
            [Tool(Message("Built-in rules"), "rules"), Tool(Message("Check editor"), "check_editor")],
            [CHECKS, RULE_LEVELS, ACCEPTED_WARNINGS],
            TOOLS,
        ),
        Section(
            Message("Languages"),
            [
                Tool(Message("Side by side"), "languages"),
                Tool(Message("Translators"), "translators"),
                Tool(Message("Languages and columns"), "language_set_up", stands_for=TRANSLATED_COLUMNS),
            ],
            [LANGUAGES, TRANSLATIONS],
            TOOLS,
        ),
        Section(
            TABLE_DESIGN,
            [
                Tool(Message("New table"), "new_table", editors_only=True),
                Tool(Message("Column editor"), "custom_column"),
                Tool(Message("Server only"), "server_only", stands_for=SERVER_ONLY),
            ],
            [OWN_TABLES, OWN_COLUMNS],
        ),
        Section(SET_UP, [Tool(Message("Time zone"), "time_zone")]),
    ],
    timed=False,
    panels={"formula_panel": [FORMULAS, CONSTANTS]},
    inserts={
        "overview-bottom": Insert("shop/modules/team/tables.html", overview.tables_at_a_glance),
        "row-of-items": Insert("shop/flows/row_link.html", item_link),
        "row-of-currencies": Insert("shop/flows/row_link.html", currency_link),
        "row-of-formulas": Insert("shop/formulas/panel.html", reach.about_formula),
        "row-of-constants": Insert("shop/formulas/panel.html", reach.about_constant),
    },
)
