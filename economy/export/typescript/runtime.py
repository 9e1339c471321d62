"""shop-runtime.ts joins the sources of the modules that are on into one `createShop`. The index and client call it."""

from economy.export.constants import FORMAT_VERSIONS
from economy.export.json_text import literal
from economy.export.large_amounts import has_large_amounts
from economy.export.left_out import cut_tables, left_out_functions
from economy.export.runtime_part import DataFunctions, Runtime
from economy.export.target import Export
from economy.export.typescript.outline import outline_of
from economy.export.typescript.sources import HEADER, filled, source
from economy.export.withheld_types import runtime_constants

_SHARED = ("export/typescript/common.ts", "export/typescript/amounts.ts", "export/typescript/outline.ts")
# Above this line a source has its imports and exports of values, which the joined file does not need.
_CUT = "// --- shop-runtime.ts gets what follows ---\n"


def write_runtime(export: Export) -> str:
    runtimes, schema = export.snapshot.parts(Runtime), export.snapshot.declared
    sources = [*(each.sources for each in runtimes), *(each.sources for each in schema.parts(DataFunctions))]
    paths = dict.fromkeys([*_SHARED, *(path for own in sources for path in own)])

    gone, cut = left_out_functions(export.snapshot), [table.constant for table in cut_tables(export.snapshot)]
    # The modules' code is that of the server, and finds a stand-in for each cell that the client's data lacks.
    call = "<Item>(data as never)" if cut else "(data)"

    def extending(suffix: str, without: list[str]) -> str:
        bases = [f"{runtime.prefix}{suffix}<Item>" for runtime in runtimes]
        bases = [f"Omit<{base}, {' | '.join(map(literal, without))}>" for base in bases] if without else bases
        return f" extends {', '.join(bases)}" if bases else ""

    return filled(
        "shop-runtime.ts",
        sources="\n".join(map(_below_the_cut, paths)),
        extends_data=extending("Data", cut),
        extends_functions=extending("Functions", gone),
        functions=", ".join(f"...create{runtime.prefix}Functions{call}" for runtime in runtimes),
        left_out=literal(gone),
        format_versions=", ".join(map(str, FORMAT_VERSIONS)),
        amount="number | string" if has_large_amounts(export.snapshot) else "number",
        on_by_default=literal([name for name, module in schema.switchable.items() if module.on_by_default]),
        outlines="".join(
            f"    {each.name}: {literal(outline_of(schema, each))},\n" for each in runtime_constants(export)
        ),
    )


def _below_the_cut(path: str) -> str:
    """All of a source that has no cut."""
    return source(path).rpartition(_CUT)[2]


def write_index(export: Export) -> str:
    names = [name for runtime in export.snapshot.parts(Runtime) for name in runtime.functions.split()]
    gone = left_out_functions(export.snapshot)
    return filled("index.ts", functions="".join(f"  {name},\n" for name in names if name not in gone))


def write_client(_: Export) -> str:
    return HEADER + source("export/typescript/client.ts")
