"""Renders a team's own Jinja2 templates. They see plain values only, and can neither read a file nor run a program."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from traceback import walk_tb

from jinja2 import FunctionLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError, Undefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from economy.export.exported_part import exported_tables
from economy.export.json_text import literal
from economy.export.literals import c_string, lua
from economy.export.own.layout import shipped_key
from economy.export.table_outlines import table_outline
from economy.tables.snapshot import Snapshot

ENDING = ".j2"


class TemplateFailed(Exception):
    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(cause)
        self.name, self.line, self.cause = name, line, cause


def writes_a_file(name: str) -> bool:
    """One whose name starts with “_” is only included or imported by others."""
    return not PurePosixPath(name).name.startswith("_")


def rendered(sources: Mapping[str, str], snapshot: Snapshot, data: bytes) -> dict[str, bytes]:
    """The files that these templates write, both by their paths. `data` is shop-data.json. Raises TemplateFailed."""
    environment = ImmutableSandboxedEnvironment(
        # With its name, a template's lines can be found in a traceback.
        loader=FunctionLoader(lambda name: (sources[name], name, None) if name in sources else None),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.loopcontrols"],
    )
    environment.filters |= {"json": _of_defined(literal), "lua": _of_defined(lua), "c_string": _of_defined(c_string)}
    # The same data must give the same bytes.
    del environment.filters["random"], environment.globals["lipsum"]
    environment.globals |= _given(snapshot, data)
    files = {}
    for name in filter(writes_a_file, sources):
        try:
            files[name.removesuffix(ENDING)] = environment.get_template(name).render().encode()
        except Exception as error:
            raise _failure(error, name, sources) from error
    return files


def _given(snapshot: Snapshot, data: bytes) -> dict[str, object]:
    tables = exported_tables(snapshot)
    return {
        "data": json.loads(data),
        "tables": {
            table.name: [{column.name: column.of(row) for column in table.shipped_columns} for row in snapshot[table]]
            for table in tables
        },
        "schema": {"tables": [table_outline(table, shipped_key(table), table.shipped_columns) for table in tables]},
    }


def _of_defined(write: Callable[[object], str]) -> Callable[[object], str]:
    def written(value: object) -> str:
        try:
            return write(value)
        except TypeError:
            return write(_plain(value))

    return written


def _plain(value: object) -> object:
    """What `map` or `values()` gives becomes a list. A missing name fails in Jinja's words, which say which it is."""
    match value:
        case Undefined():
            return str(value)
        case Mapping():
            return {key: _plain(entry) for key, entry in value.items()}
        case Iterable() if not isinstance(value, str):
            return list(map(_plain, value))
    return value


def _failure(error: Exception, name: str, sources: Mapping[str, str]) -> TemplateFailed:
    if isinstance(error, TemplateSyntaxError):
        return TemplateFailed(error.name or name, error.lineno, str(error.message))
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    name, line = next((place for place in reversed(places) if place[0] in sources), (name, None))
    if isinstance(error, TemplateNotFound):
        return TemplateFailed(name, line, f"The folder has no template “{error.name}”.")
    if isinstance(error, RecursionError):
        return TemplateFailed(name, line, "It includes or calls itself without end.")
    return TemplateFailed(name, line, str(error) or type(error).__name__)
