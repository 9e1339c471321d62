"""`export_game --template`, and the examples that are shipped for it."""

import json
import shutil
import subprocess

import pytest
from django.conf import settings

from economy.export import data_file
from economy.export.literals import c_string, lua
from economy.export.team_templates import TemplateFailed, rendered
from shop.actions.edit import apply_edits
from shop.models import Door
from shop.samples import SAMPLES
from tests.building import sample_snapshot
from tests.economy.export.test_own_tables import with_tables
from tests.odd_data import HOSTILE, odd_snapshot
from tests.own_tables import own_table

EXAMPLES = settings.ROOT / "examples" / "templates"
TEXTS = [HOSTILE, "]] --[[ \\u{1} \\", "\x01" + "23", "\r\n\t\x7f\x85\ufeff", "??/", "단검 9", "2026-01-01T00:00:00Z"]
# Prints what the file returns as JSON. A table is its pairs, and a text its bytes.
_LUA_DUMP = """
local function hex(letter) return ("%02x"):format(letter:byte()) end
local function dump(value)
  if type(value) == "string" then return '"' .. value:gsub(".", hex) .. '"' end
  if math.type(value) == "float" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, entry in pairs(value) do parts[#parts + 1] = "[" .. dump(key) .. "," .. dump(entry) .. "]" end
  return "[" .. table.concat(parts, ",") .. "]"
end
print(dump(dofile(arg[1])))
"""


def loaded_by_lua(source, folder):
    if not (program := shutil.which("lua5.4")):
        pytest.skip("needs lua5.4")
    (folder / "data.lua").write_bytes(source)
    (folder / "dump.lua").write_text(_LUA_DUMP)
    printed = subprocess.run([program, "dump.lua", "data.lua"], cwd=folder, capture_output=True, check=True).stdout

    def read(value):
        if isinstance(value, list):
            return {read(key): read(entry) for key, entry in value}
        return bytes.fromhex(value).decode() if isinstance(value, str) else value

    return read(json.loads(printed))


def as_lua_holds(value):
    """A list counts from 1, and nil is no entry."""
    if not isinstance(value, list | dict):
        return value
    pairs = value.items() if isinstance(value, dict) else enumerate(value, 1)
    return {key: as_lua_holds(entry) for key, entry in pairs if entry is not None}


def example(name, snapshot):
    (path,) = (EXAMPLES / name).iterdir()
    (content,) = rendered({path.name: path.read_text("utf-8")}, snapshot, data_file(snapshot)).values()
    return content


def awkward_game():
    columns = {"id": "text", "end": "text", "공격": "decimal", "size": "big", "items": {"type": "list"}}
    rows = [(f"k{at}", text, 1e-7 * at, "9" * 30, "a, b") for at, text in enumerate([HOSTILE, *TEXTS[-3:], TEXTS[1]])]
    return with_tables(own_table("nil", columns, rows, shape="by_key"), base=odd_snapshot())


@pytest.mark.parametrize("game", [*SAMPLES, "awkward"])
def test_a_real_lua_loads_the_example_and_has_the_values_of_the_json(game, tmp_path):
    snapshot = awkward_game() if game == "awkward" else sample_snapshot(game)
    assert loaded_by_lua(example("lua", snapshot), tmp_path) == as_lua_holds(json.loads(data_file(snapshot)))


def test_the_lua_filter_keeps_every_text_key_and_digit(tmp_path):
    value = {"texts": TEXTS, "keys": dict.fromkeys([*TEXTS, "end", "1"], True), "numbers": [2**53 - 1, -0.1, 1e300]}
    assert loaded_by_lua(f"return {lua(value)}".encode(), tmp_path) == as_lua_holds(value)
    assert lua(10**30 + 1) == f'"{10**30 + 1}"'


def test_a_c_string_is_ascii_and_holds_the_utf_8_bytes():
    assert [c_string(value) for value in ('a"\\\n', "\x012??/", "é", None, 7)] == [
        r'"a\"\\\n"',
        r'"\0012\077\077/"',
        r'"\303\251"',
        "NULL",
        '"7"',
    ]
    for text in TEXTS:
        assert c_string(text)[1:-1].encode("ascii").decode("unicode_escape").encode("latin-1") == text.encode()


def test_the_godot_example_has_a_line_for_each_row():
    lines = example("godot", awkward_game()).decode().split("\n")
    start = lines.index('\t"nil": [')
    assert '\t"nil": ["id"],' in lines
    assert json.loads(lines[start + 1].rstrip(",")) == {
        **{"id": "k0", "end": HOSTILE, "공격": 0, "size": "9" * 30, "items": ["a", "b"]}
    }


@pytest.fixture
def export(draft, command, tmp_path):
    def run(templates, *options):
        for name, text in templates.items():
            (path := tmp_path / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return command("export_game", "--out", tmp_path / "out", "--template", tmp_path / "templates", *options)

    return run


def test_a_template_gets_the_data_the_tables_and_the_schema(export, draft, tmp_path):
    columns = {"id": "text", "max_hp": "whole", "memo": {"type": "text", "designers_only": True}}
    apply_edits(draft, own_table("heroes", columns, [("ari", 120, "x")]), author=None, door=Door.GRID)
    templates = {
        "_shared.j2": "{% macro names(columns) %}{{ columns | map(attribute='name') | join(' ') }}{% endmacro %}",
        "lua/x.txt.j2": "\ufeff{% from '_shared.j2' import names %}"
        "{{ data.HEROES[0].maxHp }} {{ tables.heroes | json }}\r\n"
        "{{ names(schema.tables[-1].columns) }} {{ 'personas' in tables }}\r\n",
        "README.md": "Not a template.",
    }
    ran = export(templates, "--target", "json", "--json")
    assert ran.json["files"] == ["shop-data.json", "shop-data.schema.json", "lua/x.txt"]
    assert (tmp_path / "out/lua/x.txt").read_bytes() == b'120 [{"id": "ari", "max_hp": 120}]\nid max_hp False\n'


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ("{% for %}", "Expected an expression"),
        ("{{ data.ITEMS | lua }}", "no attribute 'ITEMS'"),
        ("{{ 1 // 0 }}", "by zero"),
        ("{{ data | yaml }}", "No filter named 'yaml'"),
        ("{{ data.ITEM_DEFS | c_string }}", "takes a text"),
        ("{{ [1, 2] | random }}", "No filter named 'random'"),
        ("{{ data.__class__.__mro__ }}", "unsafe"),
        ("{{ data.clear() }}", "unsafe"),
        ("{% include '../outside.j2' %}", "no template “../outside.j2”"),
        ("{% include '_part.j2' %}", "without end"),
        ("단검".encode("cp949"), "not UTF-8"),
    ],
)
def test_an_error_names_its_file_and_line_and_nothing_is_written(export, tmp_path, second_line, cause):
    (tmp_path / "outside.j2").write_text("mine")
    part = b"first\n" + (second_line if isinstance(second_line, bytes) else second_line.encode())
    ran = export({"a.txt.j2": "fine", "b.txt.j2": "\n\n{% include '_part.j2' %}", "_part.j2": part})
    assert (ran.code, (tmp_path / "out").exists()) == (1, False)
    assert "_part.j2, line 2: " in ran.error
    assert cause in ran.error


@pytest.mark.parametrize("templates", [{}, {"notes.txt": ""}, {"_only.j2": ""}, {"Index.ts.j2": ""}])
def test_a_folder_without_templates_or_with_one_that_replaces_a_file_is_a_wrong_call(export, tmp_path, templates):
    assert (export(templates).code, (tmp_path / "out").exists()) == (2, False)


@pytest.mark.parametrize(("language", "written"), [("json", "[1, 2]"), ("lua", "{1, 2}")])
def test_a_filter_takes_what_map_gives_and_names_what_is_missing_inside_a_value(language, written):
    def render(value):
        source = "{{ " + value + " | " + language + " }}"
        return rendered({"x.j2": source}, sample_snapshot(), b'{"A": [{"n": 1}, {"n": 2}]}')["x"].decode()

    assert render("data.A | map(attribute='n')") == written
    with pytest.raises(TemplateFailed, match="no attribute 'cost'"):
        render("{'price': [data.A[0].cost]}")
