"""ShopRuntime.cs joins the reader of the data with the sources of the modules that are on."""

import re
from dataclasses import dataclass

from economy.export.field_names import capital
from economy.export.left_out import cut_tables, left_out_functions
from economy.export.target import Export
from economy.export.typescript.sources import HEADER, source

_SHARED = ("Shop.cs", "ShopData.Parsing.cs", "DataReader.cs", "ExactJsonReader.cs", "Amount.cs", "Amount.Doubles.cs")


@dataclass(frozen=True)
class CSharpRuntime:
    """A module's part. Its sources add methods to the partial class `Shop`, and read the generated classes."""

    # Paths under economy/. Each has its `using` lines inside its namespace, so that they can be joined.
    sources: tuple[str, ...]
    # While the module is off too, since a game may be sent a release that has it on.
    always: bool = False


def write_runtime(export: Export) -> str:
    shared = (f"export/csharp/{name}" for name in _SHARED)
    on = export.snapshot.parts(CSharpRuntime)
    parts = (part for part in export.snapshot.declared.parts(CSharpRuntime) if part.always or part in on)
    paths = dict.fromkeys([*shared, *(path for part in parts for path in part.sources)])
    text = "\n".join(map(source, paths))
    for name in left_out_functions(export.snapshot):
        text = re.sub(rf"\bpublic(?= [^=(\n]+ {capital(name)}\()", "private", text)
    return HEADER + withheld_allowed(export) + text


def withheld_allowed(export: Export) -> str:
    """The members that the client's data lacks are obsolete to the game's code, but these files must name them."""
    return "#pragma warning disable 618\n" if cut_tables(export.snapshot) else ""


def write_client(_: Export) -> str:
    return HEADER + source("export/csharp/ShopClient.cs")
