"""The end of shop-data.ts: `find`, which has a function for each own table with a key."""

from collections.abc import Mapping
from string import Template

from economy.export.json_text import literal
from economy.export.own.layout import LIST, NESTED, Layout, layouts_of
from economy.export.rows import cell_type
from economy.export.target import Export
from economy.export.typescript.sources import source
from economy.tables import data_types as types

_ARGUMENTS = {types.Number: "number", types.Boolean: "boolean", types.ListOf: "readonly unknown[]"}


def write_finder(export: Export) -> str:
    layouts = layouts_of(export.snapshot)
    signatures = finders = ""
    for layout in (each for each in layouts.values() if each.finder):
        name, fields = literal(layout.finder), layout.key_fields
        parts = (type(cell_type(export.snapshot, layout.table, column)) for column in layout.key)
        arguments = ", ".join(f"key{at}: {_ARGUMENTS.get(part, 'string')}" for at, part in enumerate(parts, 1))
        signatures += f"  /** By {', '.join(fields)}. */\n"
        signatures += f"  readonly {name}: ({arguments}) => {layout.row_type_name} | undefined;\n"
        finders += f"    {name}: finder({literal(_path(layout, layouts))}, {literal(fields)}),\n"
    template = Template(source("export/typescript/templates/finder.ts"))
    return "\n" + template.substitute(signatures=signatures, finders=finders) if finders else ""


def _path(layout: Layout, layouts: Mapping[str, Layout]) -> list[str | None]:
    """From the whole data to the table's rows. None is every member."""
    if layout.shape == NESTED:
        return [*_path(layouts[layout.parent], layouts), layout.field_in_parent, None]
    return [layout.constant, *[None] * (1 if layout.shape == LIST else len(layout.key))]
