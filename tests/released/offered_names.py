"""The names that today's code offers. Each is a member of an object, so that a later version can add more."""

import re

from django.core.management import get_commands, load_command_class

from economy.export.constants import Constants
from economy.formulas.functions import FUNCTIONS
from economy.modules import built_in_schema
from economy.tables.definitions import RESERVED_IN_OWN_TABLES
from economy.tables.rule_codes import rule_codes
from shop import api
from tests.released.running import ROOT


def _members(names):
    return dict.fromkeys(map(str, names), True)


def _parsers():
    of_django = ("migrate", "makemessages", "changepassword")
    ours = [name for name, app in get_commands().items() if app == "shop" and name not in of_django]
    return {name: load_command_class("shop", name).create_parser("shopsmith", name) for name in ours}


def options():
    return {name: _members(parser._option_string_actions) for name, parser in _parsers().items()}


def _arguments(parser):
    named = {option: action for action in parser._actions for option in action.option_strings}
    placed = {str(at): action for at, action in enumerate(each for each in parser._actions if not each.option_strings)}
    return {
        name: {
            "takes a value": action.nargs != 0,
            "choices": _members(action.choices or ()),
            **({} if action.required else {"optional": True, "default": repr(action.default)}),
        }
        for name, action in (named | placed).items()
    }


def _routes():
    return {
        path: {
            method: {
                "parameters": _members(each["name"] for each in operation.get("parameters", ())),
                "statuses": _members(operation["responses"]),
            }
            for method, operation in methods.items()
        }
        for path, methods in api.api.get_openapi_schema()["paths"].items()
    }


def _variables():
    sources = "".join(
        path.read_text(encoding="utf-8") for top in ("config", "shop") for path in (ROOT / top).rglob("*.py")
    )
    return _members(sorted(re.findall(r'"(SHOPSMITH_[A-Z_]+|DATABASE_URL)"', sources)))


def shared_with_teams():
    """By kind, the built-in names that stand beside those which a team chooses."""
    schema = built_in_schema()
    widened = [table for table in schema.tables.values() if table.customisable]
    constants = [name for part in schema.parts(Constants) for name in part.readers]
    return {
        "table": _members(schema.tables),
        "constant": _members(filter(None, (*(table.constant for table in schema.tables.values()), *constants))),
        "rule": _members(rule_codes(schema)),
        "field of a row": _members(RESERVED_IN_OWN_TABLES),
        **{f"column of {table.name}": _members(table.column_by_name) for table in widened},
        **{
            f"choice of {table.name}.{column}": _members(each.value for each in table.column_by_name[column].choices)
            for table in widened
            for column in schema.custom_choices(table.name)
        },
    }


def names():
    tables = built_in_schema().tables
    return {
        "arguments": {name: _arguments(parser) for name, parser in _parsers().items()},
        "other commands": _members(
            get_commands().keys() & {"migrate", "check", "changepassword", "axes_reset_username"}
        ),
        "variables": _variables(),
        "routes": _routes(),
        "choices": {
            name: {column.name: _members(each.value for each in column.choices) for column in table.columns}
            for name, table in tables.items()
        },
        "functions": _members(FUNCTIONS),
        "shared with teams": shared_with_teams(),
    }
