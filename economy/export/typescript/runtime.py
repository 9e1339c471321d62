"""shop-runtime.ts joins the sources of the modules that are on into one `createShop`. The index and client call it."""

from dataclasses import dataclass

from economy.export.constants import FORMAT_VERSIONS
from economy.export.json_text import literal
from economy.export.large_amounts import has_large_amounts
from economy.export.target import Export
from economy.export.typescript.outline import outline_of
from economy.export.typescript.sources import HEADER, filled, source

_SHARED = ("export/typescript/common.ts", "export/typescript/amounts.ts", "export/typescript/outline.ts")
# Above this line a source has its imports and exports of values, which the joined file does not need.
_CUT = "// --- shop-runtime.ts gets what follows ---\n"


@dataclass(frozen=True)
class Runtime:
    """A module's part. For the prefix `Fishing`, its sources declare `function createFishingFunctions(data)` and the
    interfaces `FishingData` (the constants that it reads) and `FishingFunctions`, both generic in `Item`."""

    prefix: str
    # Paths under economy/.
    sources: tuple[str, ...]
    # The members of `FishingFunctions`, with spaces between.
    functions: str


def write_runtime(export: Export) -> str:
    runtimes, schema = export.snapshot.parts(Runtime), export.snapshot.declared
    paths = dict.fromkeys([*_SHARED, *(path for runtime in runtimes for path in runtime.sources)])

    def extending(suffix: str) -> str:
        return " extends " * bool(runtimes) + ", ".join(f"{runtime.prefix}{suffix}<Item>" for runtime in runtimes)

    return filled(
        "shop-runtime.ts",
        sources="\n".join(map(_below_the_cut, paths)),
        extends_data=extending("Data"),
        extends_functions=extending("Functions"),
        functions=", ".join(f"...create{runtime.prefix}Functions(data)" for runtime in runtimes),
        format_versions=", ".join(map(str, FORMAT_VERSIONS)),
        amount="number | string" if has_large_amounts(export.snapshot) else "number",
        on_by_default=literal([name for name, module in schema.switchable.items() if module.on_by_default]),
        outlines="".join(f"    {each.name}: {literal(outline_of(schema, each))},\n" for each in export.constants),
    )


def _below_the_cut(path: str) -> str:
    """All of a source that has no cut."""
    return source(path).rpartition(_CUT)[2]


def write_index(export: Export) -> str:
    names = [name for runtime in export.snapshot.parts(Runtime) for name in runtime.functions.split()]
    return filled("index.ts", functions="".join(f"  {name},\n" for name in names))


def write_client(_: Export) -> str:
    return HEADER + source("export/typescript/client.ts")
