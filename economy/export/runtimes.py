"""shop-runtime.ts and index.ts: the TypeScript in runtime/ of the modules that are on, joined into one `createShop`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from economy.export.constants import FORMAT_VERSION, Constant
from economy.export.outline import outline_typescript
from economy.tables.snapshot import Snapshot

_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
# In the joined file only types stay exported: the game reaches every function through createShop.
_EXPORTED_VALUE = re.compile(r"^export (?=function|const)", re.MULTILINE)
_MEMBER = re.compile(r"^  (\w+)[<(]", re.MULTILINE)


@dataclass(frozen=True)
class Runtime:
    """A module's TypeScript. For the prefix `Loot` it declares the interfaces `LootData` (the constants that it reads)
    and `LootFunctions`, both generic in `Item`, and `function createLootFunctions(data)`."""

    prefix: str
    sources: tuple[str, ...]


def runtime_typescript(snapshot: Snapshot, constants: Sequence[Constant]) -> str:
    runtimes = snapshot.parts(Runtime)
    names = dict.fromkeys(["common.ts", "outline.ts", *(name for runtime in runtimes for name in runtime.sources)])
    joined = "\n".join(_EXPORTED_VALUE.sub("", _IMPORT.sub("", source(name))) for name in names)

    def extending(suffix: str) -> str:
        return " extends " * bool(runtimes) + ", ".join(f"{runtime.prefix}{suffix}<Item>" for runtime in runtimes)

    made = ", ".join(f"...create{runtime.prefix}Functions(data)" for runtime in runtimes)
    return f"""{joined}
/** What the runtime reads. The types are wide, so that parsed or imported JSON fits as well as the constants. */
export interface ShopData<Item extends string = string>{extending("Data")} {{
  readonly formatVersion: number;
}}

export interface Shop<Item extends string = string>{extending("Functions")} {{}}

/** The functions over this data, which may be that of an older release. */
export function createShop<Item extends string = string>(data: ShopData<Item>): Shop<Item> {{
  requireVersion("formatVersion", data?.formatVersion, {FORMAT_VERSION});
  data = withDefaults(data);
  return {{ {made} }};
}}

/** Parsed JSON as data: what an older release lacks gets its default, and broken data throws. */
export function readShopData(parsed: unknown): ShopData {{
  if (isObject(parsed)) requireVersion("formatVersion", parsed["formatVersion"], {FORMAT_VERSION});
  const data = withDefaults(parsed);
  requireFit(data, OUTLINE, "");
  return data as ShopData;
}}

export {{ withDefaults }};

{outline_typescript(snapshot.declared, constants)}"""


def index_typescript(snapshot: Snapshot) -> str:
    names = "".join(f"  {name},\n" for name in function_names(snapshot))
    return f"""import {{ SHOP_DATA }} from "./shop-data.js";
import {{ createShop }} from "./shop-runtime.js";

export * from "./shop-data.js";
export * from "./shop-runtime.js";

export const {{
{names}}} = createShop(SHOP_DATA);
"""


def function_names(snapshot: Snapshot) -> list[str]:
    """The methods of every interface named …Functions."""
    text = "\n".join(source(name) for runtime in snapshot.parts(Runtime) for name in runtime.sources)
    bodies = re.findall(r"^export interface \w+Functions\b[^\n]*\{\n(.*?)^\}", text, re.MULTILINE | re.DOTALL)
    return list(dict.fromkeys(name for body in bodies for name in _MEMBER.findall(body)))


@cache
def source(name: str) -> str:
    return files(__package__).joinpath("runtime", name).read_text(encoding="utf-8")
