"""shop-client.ts: runtime/client.ts, and the outline by which it tells this game's data from nonsense."""

from collections.abc import Mapping
from typing import Any

from economy.export.constants import constants_of
from economy.export.runtimes import source
from economy.export.shapes import literal
from economy.schema.shop import SETTINGS
from economy.schema.team import MODULE_SWITCHES
from economy.snapshot import Snapshot


def client_typescript(snapshot: Snapshot) -> str:
    # Without the team's own columns and choices, which may come and go while a server runs.
    bare = Snapshot.of({table.name: snapshot.rows(table.name) for table in (SETTINGS, MODULE_SWITCHES)})
    lines = "".join(
        f"  {constant.name}: {literal(_outline(constant.shape.schema))},\n"
        for constant in constants_of(bare)
        if constant.name != MODULE_SWITCHES.name.upper()
    )
    return f"{source('client.ts')}\nconst EXPECTED: Record<string, Outline> = {{\n{lines}}};\n"


def _outline(schema: Mapping[str, Any]) -> object:
    if "anyOf" in schema:
        return {"orNull": _outline(schema["anyOf"][0])}
    if "items" in schema:
        return {"each": _outline(schema["items"])}
    if "properties" in schema:
        return {"fields": {name: _outline(field) for name, field in schema["properties"].items()}}
    if "additionalProperties" in schema:
        return {"values": _outline(schema["additionalProperties"])}
    return schema.get("type") or ("string" if "enum" in schema else "integer")
