"""What every snapshot of this site starts from."""

from dataclasses import replace
from functools import cache

from django.conf import settings

from economy.modules import built_in_schema
from economy.tables.schema import Schema


def site_schema() -> Schema:
    """The built-in tables, in the time zone of a game that has none of its own."""
    return _in_zone(built_in_schema(), settings.TIME_ZONE)


@cache
def _in_zone(schema: Schema, time_zone: str) -> Schema:
    return replace(schema, time_zone=time_zone)
