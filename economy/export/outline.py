"""The outline in shop-runtime.ts, by which runtime/outline.ts completes an older release and refuses broken data."""

from collections.abc import Sequence

from economy.export.constants import Constant
from economy.export.shapes import literal
from economy.tables.schema import Schema


def outline_typescript(schema: Schema, constants: Sequence[Constant]) -> str:
    lines = "".join(f"    {constant.name}: {literal(_outline(schema, constant))},\n" for constant in constants)
    on_by_default = [name for name, module in schema.switchable.items() if module.on_by_default]
    return f"""const ON_BY_DEFAULT: readonly string[] = {literal(on_by_default)};

const OUTLINE: Outline = {{
  fields: {{
{lines}  }},
}};
"""


def _outline(schema: Schema, constant: Constant) -> object:
    # Any release may be older than a table that was added since the first version.
    senders = [
        name
        for name in schema.switchable
        if constant.in_first_version and constant.module in schema.with_needed([name])
    ]
    return {"alwaysWith": senders, **constant.shape.outline}
