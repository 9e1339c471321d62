"""A first program for each language. It names this game's own rows, so it runs as it is."""

from collections.abc import Iterator, Sequence
from typing import Any

from economy.export.csharp.classes import Classes, Property
from economy.export.csharp.finder import Lookup, lookups_of
from economy.export.csharp.spelling import block, string
from economy.export.exported_part import exported_tables
from economy.export.field_names import capital
from economy.export.json_text import literal
from economy.export.own.layout import layouts_of
from economy.export.target import Export
from economy.export.vectors import Case, offered_cases
from economy.tables.caching import cached
from economy.tables.game_settings import CSHARP, TYPESCRIPT
from economy.tables.snapshot import Snapshot

_LONGEST_KEY = 100
_Found = tuple[Lookup, list[Any]]


def suggested_folders(targets: Sequence[str]) -> dict[str, list[str]]:
    """Unity's package.json would decide how Node reads the TypeScript beside it, so those two are kept apart."""
    if CSHARP in targets and TYPESCRIPT in targets:
        return {"shop": [name for name in targets if name != CSHARP], "shop-unity": [CSHARP]}
    return {"shop": list(targets)}


@cached
def first_snippets(snapshot: Snapshot, targets: tuple[str, ...]) -> dict[str, str]:
    """By target. They expect the export in `suggested_folders`. The snapshot must be free of errors."""
    folders = {name: folder for folder, names in suggested_folders(targets).items() for name in names}
    writers = {name: write for name, write in ((TYPESCRIPT, _typescript), (CSHARP, _csharp)) if name in targets}
    found, call = (_first_row(snapshot), _first_call(snapshot)) if writers else (None, None)
    return {name: "\n".join(write(snapshot, folders[name], found, call)) for name, write in writers.items()}


def _first_call(snapshot: Snapshot) -> Case | None:
    """One that takes a whole request, as a roll or a purchase does, shows the most. Else one with one argument."""
    cases = [case for case in offered_cases(snapshot, 1) if case.answer and _are_plain(case.arguments)]
    requests = (case for case in cases if case.arguments and isinstance(case.arguments[0], dict))
    simplest = (case for case in reversed(cases) if len(case.arguments) == 1)
    return next(requests, None) or next(simplest, None)


def _are_plain(arguments: Any) -> bool:
    """So that they are spelt alike in both languages."""
    values = (value for each in arguments for value in (each.values() if isinstance(each, dict) else [each]))
    return all(isinstance(each, str | None) or (isinstance(each, int) and abs(each) < 2**53) for each in values)


def _first_row(snapshot: Snapshot) -> _Found | None:
    """A table that can be looked up, and the key of its first row. A team's own come first."""
    lookups = lookups_of(Classes(Export(snapshot)))
    for table in sorted(exported_tables(snapshot), key=lambda each: not each.own):
        if (lookup := lookups.get(table.name)) and (row := next(iter(snapshot[table]), None)):
            key = [column.of(row) for column in table.key_columns]
            is_typed_plainly = all(part.cell.type in ("string", "long") for part in lookup.key)
            has_finder = not table.own or layouts_of(snapshot)[table.name].finder.isidentifier()
            if is_typed_plainly and has_finder and len(repr(key)) < _LONGEST_KEY:
                return lookup, key
    return None


def _typescript(snapshot: Snapshot, folder: str, found: _Found | None, call: Case | None) -> Iterator[str]:
    table = found and found[0].row.table
    if found and table and table.own:
        name, row = "find", f"find.{layouts_of(snapshot)[table.name].finder}({literal(found[1])[1:-1]})"
    else:
        name, row = "SHOP_DATA", f"SHOP_DATA.{table.constant}[0]" if table else "SHOP_DATA"
    yield f'import {{ {", ".join([name, call.function] if call else [name])} }} from "./{folder}/index.js";'
    yield ""
    yield f"console.log({row});"
    if call:
        yield f"console.log({call.function}({', '.join(map(_in_typescript, call.arguments))}));"


def _in_typescript(argument: object) -> str:
    if not isinstance(argument, dict):
        return literal(argument)
    return f"{{ {', '.join(f'{name}: {literal(value)}' for name, value in argument.items() if value is not None)} }}"


def _csharp(snapshot: Snapshot, folder: str, found: _Found | None, call: Case | None) -> Iterator[str]:
    usings = ("System", "System.IO", "Newtonsoft.Json", "Shopsmith") if call else ("System", "System.IO", "Shopsmith")
    yield from (f"using {name};" for name in usings)
    yield ""
    body = [f'var data = ShopData.Parse(File.ReadAllText("{folder}/shop-data.json"));']
    if found:
        lookup, key = found
        shown = next((each for each in lookup.row.properties if _is_worth_showing(each, lookup)), lookup.key[0])
        body.append(f"Console.WriteLine(data.Find.{lookup.name}({', '.join(map(_in_csharp, key))}).{shown.name});")
    else:
        body.append("Console.WriteLine(data.FormatVersion);")
    if call:
        body.append(f"var answer = new Shop(data).{capital(call.function)}({_in_csharp(call.arguments)});")
        body.append("Console.WriteLine(JsonConvert.SerializeObject(answer));")
    yield from block("public static class FirstLook", block("public static void Main()", body))


def _is_worth_showing(each: Property, lookup: Lookup) -> bool:
    return each not in lookup.key and not each.field.withheld and bool(each.column and not each.column.type.is_list)


def _in_csharp(argument: object) -> str:
    """The fields of a request are named arguments."""
    if isinstance(argument, list | tuple):
        return ", ".join(filter(None, map(_in_csharp, argument)))
    if isinstance(argument, dict):
        return ", ".join(f"{name}: {_in_csharp(value)}" for name, value in argument.items() if value is not None)
    return string(argument) if isinstance(argument, str) else literal(argument)
