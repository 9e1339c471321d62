"""ShopRuntime.cs joins the reader of the data with the sources of the modules that are on."""

from dataclasses import dataclass

from economy.export.target import Export
from economy.export.typescript.sources import HEADER, source

_SHARED = ("Shop.cs", "ShopData.Parsing.cs", "DataReader.cs", "ExactJsonReader.cs", "Amount.cs", "Amount.Doubles.cs")


@dataclass(frozen=True)
class CSharpRuntime:
    """A module's part. Its sources add methods to the partial class `Shop`, and read the generated classes."""

    # Paths under economy/. Each has its `using` lines inside its namespace, so that they can be joined.
    sources: tuple[str, ...]


def write_runtime(export: Export) -> str:
    shared = (f"export/csharp/{name}" for name in _SHARED)
    paths = dict.fromkeys([*shared, *(path for part in export.snapshot.parts(CSharpRuntime) for path in part.sources)])
    return HEADER + "\n".join(map(source, paths))
