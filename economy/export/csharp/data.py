"""ShopData.cs: a class for each table, its enums, and the lookups. It holds no row, so it changes only with types."""

from collections.abc import Iterable, Iterator, Mapping
from weakref import WeakKeyDictionary

from economy.export.csharp.cells import as_enum
from economy.export.csharp.classes import ROOT, Classes, Property, RowClass
from economy.export.csharp.finder import Lookup, finder_lines, lookups_of
from economy.export.csharp.runtime import withheld_allowed
from economy.export.csharp.spelling import INHERITED, Names, block, pascal, string, summary
from economy.export.definitions import goes_along
from economy.export.json_text import literal
from economy.export.left_out import left_out_functions
from economy.export.own.layout import layouts_of
from economy.export.target import Export
from economy.export.typescript.outline import senders_of
from economy.export.typescript.sources import HEADER
from economy.tables import data_types as types
from economy.tables.schema import Schema
from economy.text.messages import Wording

_WRITTEN: WeakKeyDictionary[Schema, tuple[object, str]] = WeakKeyDictionary()
_USING = ("using System;", "using System.Collections.Generic;", "using System.Linq;")
_UNKNOWN = "A choice that was added after this code was made. The property that ends in Text has its word."


def write_data(export: Export) -> str:
    """A change of rows keeps the schema, and so the text."""
    schema, contents = export.snapshot.schema, (export.snapshot.modules, [each.name for each in export.constants])
    if (kept := _WRITTEN.get(schema)) is None or kept[0] != contents:
        kept = _WRITTEN[schema] = contents, _text(export)
    return kept[1]


def _text(export: Export) -> str:
    classes = Classes(export)
    lookups = lookups_of(classes)
    root, *rows = classes.all
    parts = [
        _USING,
        _root(export, classes, root),
        finder_lines(lookups.values()),
        *(_row_class(each, lookups) for each in rows),
        *(_enum(name, words) for name, words in classes.enums.items()),
    ]
    return HEADER + withheld_allowed(export) + "\n".join(block("namespace Shopsmith", _spaced(parts))) + "\n"


def _spaced(parts: Iterable[Iterable[str]]) -> list[str]:
    lines: list[str] = []
    for part in filter(None, map(list, parts)):
        lines += ("", *part)
    return lines[1:]


def _root(export: Export, classes: Classes, root: RowClass) -> list[str]:
    snapshot, schema = export.snapshot, export.snapshot.declared
    tables = {table.constant: table for table in snapshot.active_tables.values()}
    tables |= {table.name.upper(): table for table in snapshot.active_tables.values() if not table.own}
    tables |= {layout.constant: layout.table for layout in layouts_of(snapshot).values()}
    about = {name: (table.title, table.about) for name, table in tables.items()}
    senders = {each.name: senders_of(schema, each) for each in classes.constants}
    on = ", ".join(string(name) for name, module in schema.switchable.items() if module.on_by_default)
    gone = ", ".join(map(string, left_out_functions(snapshot)))
    members = [
        *(_declared(each, about.get(each.json_name, ())) for each in root.properties),
        [f"private static readonly string[] OnByDefault = {{ {on} }};"],
        [f"private static readonly string[] leftOutHere = {{ {gone} }};"],
        _fields(root, senders),
        block(f"private {ROOT}(DataReader read)", ["read.Data = this;", *_reading(root)]),
    ]
    heading = summary("Every table of one release. It never changes, so any thread may read it.")
    return [*heading, *block(f"public sealed partial class {ROOT}", _spaced(members))]


def _row_class(made: RowClass, lookups: Mapping[str, Lookup]) -> list[str]:
    resolved = [lines for each in made.properties if (lines := _resolved(made, each, lookups))]
    # Only a row that resolves references keeps the whole data.
    data_field, data_read = ([f"private readonly {ROOT} data;"], ["data = read.Data;"]) if resolved else ([], [])
    members = [
        *(_declared(each, (each.column.label, each.column.help) if each.column else ()) for each in made.properties),
        *resolved,
        data_field,
        _fields(made, {}),
        block(f"internal {made.name}(DataReader read)", data_read + _reading(made)),
    ]
    heading = summary(made.table.title, made.table.about) if made.table else []
    return [*heading, *block(f"public sealed class {made.name}", _spaced(members))]


def _declared(each: Property, about: Iterable[Wording]) -> Iterator[str]:
    yield from summary(*about, each.field.about)
    if each.enum:
        yield f"{_access(each)} {as_enum(each.field.type, each.enum, each.text)[0]} {each.name} {{ get; }}"
        yield from summary(f"{each.name} as it is written in the data")
    yield f"{_access(each)} {each.cell.type} {each.stored} {{ get; }}"


def _access(each: Property) -> str:
    return (
        '[Obsolete("It is server-only, so the client has a stand-in.")] internal' if each.field.withheld else "public"
    )


def _resolved(made: RowClass, each: Property, lookups: Mapping[str, Lookup]) -> list[str]:
    if each.field.withheld or not each.column or not (target := lookups.get(each.column.refers_to or "")):
        return []
    if not target.is_offered:
        return []
    find, declared = f"data.Find.{target.name}", each.cell.type
    if each.column.type.is_list:
        name = made.names.claim(f"{each.name}Rows")
        found = f"{each.name}?.Select(key => {find}(key)).ToList()"
        about = f"The rows that {each.name} names, with null for each that is not there"
        return [*summary(about), f"public IReadOnlyList<{target.row.name}> {name} => {found};"]
    found = f"{each.name} == null ? null : {find}({each.name}.Value)" if declared[-1] == "?" else f"{find}({each.name})"
    name = made.names.claim(f"{each.name}Row")
    return [*summary(f"The row that {each.name} names, or null"), f"public {target.row.name} {name} => {found};"]


def _fields(made: RowClass, senders: Mapping[str, list[str]]) -> list[str]:
    lines = []
    for each in made.properties:
        arguments, default = [string(each.json_name)], each.field.default
        is_own = each.field.custom or bool(made.table and goes_along(made.table))
        if default is None or (default is types.REQUIRED and is_own):
            default = each.cell.empty
        if default is not types.REQUIRED:
            arguments.append(string(literal(default)))
        if each.field.custom:
            arguments.append("own: true")
        if modules := senders.get(each.json_name):
            arguments.append(f"alwaysWith: {string(' '.join(modules))}")
        lines.append(f"new DataField({', '.join(arguments)}),")
    return block("private static readonly DataField[] fields =", lines, end=";")


def _reading(made: RowClass) -> list[str]:
    cases = [f"case {at}: {each.stored} = {each.cell.read}; break;" for at, each in enumerate(made.properties)]
    enums = [
        f"{each.name} = {as_enum(each.field.type, each.enum, each.text)[1]};" for each in made.properties if each.enum
    ]
    loop = block("for (var at = read.Open(fields); at.Next();)", block("switch (at.Index)", cases) if cases else [])
    return [*loop, *enums]


def _enum(name: str, words: Iterable[str]) -> list[str]:
    names = Names(INHERITED)
    members = {word: names.claim(pascal(word)) for word in words}
    unknown = names.claim("Unknown")
    declared = [*summary(_UNKNOWN), f"{unknown},"]
    for word, member in members.items():
        declared += [*(summary(word) if member.lower() != word.lower().replace("_", "") else ()), f"{member},"]
    cases = [f"case {string(word)}: return {name}.{member};" for word, member in members.items()]
    reading = block("switch (word)", [*cases, f"default: return {name}.{unknown};"])
    return [
        *block(f"public enum {name}", declared),
        "",
        *block("internal sealed partial class DataReader", block(f"public {name} To{name}(string word)", reading)),
    ]
