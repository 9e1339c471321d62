"""Seeded random formulas give what LibreOffice Calc gives. docs/formulas.md lists the differences that are left out."""

import random
import re
import shutil
import subprocess

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.utils.datetime import to_excel

from economy.formulas.arithmetic import FormulaError
from economy.formulas.compiling import compiled
from economy.formulas.functions import FUNCTIONS
from economy.formulas.operands import is_number
from tests.building import empty_snapshot
from tests.own_tables import own_table, with_edits

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="No LibreOffice (Debian: libreoffice-calc).")

FORMULAS = 5000
COLUMNS = {"id": "whole", "level": "whole", "rate": "decimal", "word": "text", "gap": "whole"}
LETTERS = dict(zip(COLUMNS, "ABCDE", strict=True))
ROWS = [
    (1, 12, 1.15, "sword", None),
    (2, -7, 0.25, "Sword", 3),
    (3, 0, -2.5, "물약", None),
    (4, 1150, 0.1, "swordfish", 0),
    (5, 3, 19.995, "bow", 12),
]
# n, t and b stand for any number, text and condition. The first ones of each have no such holes.
SHAPES = {
    "n": (
        "level|rate|gap|0|1|2|3|5|10|250|1.1|0.5|2.675|15%|1e3|PREV(level)|SUM(cells.rate)|MIN(cells.gap)|MAX(cells.level)"
        "|AVERAGE(cells.gap)|COUNT(cells.gap)|COUNT(cells.word)|COUNT(gap,word,1)|LOOKUP(cells.rate,<k>)"
        "|SUMIF(cells.level,<c>)|COUNTIF(cells.rate,<c>)|SUMIF(cells.word,<w>,cells.level)|COUNTIF(cells.word,<w>)",
        "<n>+<n>|<n>-<n>|<n>*<n>|<n>/<n>|(<n>)|-<n>|(<n>)%|(<n>+0.37)^<d>|-2^<d>^2|ROUND(<n>,<d>)|ROUNDUP(<n>,<d>)"
        "|ROUNDDOWN(<n>,<d>)|TRUNC(<n>,<d>)|INT(<n>)|MROUND(ABS(<n>),<s>)|MROUND(-ABS(<n>),-<s>)|CEILING(<n>,<s>)"
        "|CEILING(<n>,-<s>)|FLOOR(<n>,<s>)|FLOOR(<n>,-<s>)|MOD(<n>,<s>)|MOD(<n>,-<s>)|MOD(level,gap)|ABS(<n>)"
        "|POWER(ABS(<n>)+1,0.5)|SQRT(<n>)|EXP(rate)|LN(<n>)|LOG(<n>)|LOG(<n>,2)|MIN(<n>,<n>)|MAX(<n>,<n>,<n>)"
        "|SUM(<n>,<n>)|AVERAGE(<n>,1)|LEN(<t>)|IF(<b>,<n>,<n>)|IFS(<b>,<n>,<b>,<n>)|SWITCH(id,1,<n>,<k>,<n>,<n>)"
        "|SWITCH(level,3,<n>)|IFERROR(<n>+0,<n>)|(<b>)*<n>|DATE(2026,level,id)",
    ),
    "t": (
        'word|"Bow"|"a""b"|""|level&gap|rate&""',
        '<t>&<t>|<t>&ROUND(<n>,2)|LEFT(<t>,<d>)|RIGHT(<t>,<d>)|LEFT(<t>)|TEXT(<n>+0,"<p>")|IF(<b>,<t>,<t>)',
    ),
    "b": (
        'TRUE|FALSE|TRUE()|FALSE()|ISBLANK(gap)|word="SWORD"|gap=0|gap=""|word<"c"|level<word',
        "<n>><n>|<n><=<n>|<n>=<n>|<n><><n>|<t>=<t>|AND(<b>,<b>)|OR(<b>,<b>)|NOT(<b>)",
    ),
    "d": ("-2|-1|0|1|2|3",) * 2,
    "k": ("1|2|4|id|9",) * 2,
    "s": ("1|2|5|10|0.5|0.25",) * 2,
    "c": ('level|3|">0"|"<=0.25"|"<>3"|">="&rate',) * 2,
    "w": ('word|"sword"|"sw*"|"?o?"|"<>bow"|">c"',) * 2,
    "p": ('0|0.00|#,##0|#,##0.0#|0.0%|000|0.00E+00|0;(0)|0.0,""K""',) * 2,
}


def random_formula(dice, kind, depth):
    shape = dice.choice(SHAPES[kind][depth > 0 and dice.random() < 0.85].split("|"))
    return re.sub(r"<([a-z])>", lambda hole: random_formula(dice, hole[1], depth - 1), shape)


def in_cells(formula, line):
    last = len(ROWS) + 1
    formula = re.sub(r"LOOKUP\(cells\.rate,(\w+)\)", rf"VLOOKUP(\1,$A$2:$C${last},3,0)", formula)
    formula = re.sub(r"cells\.(\w+)", lambda name: f"${LETTERS[name[1]]}$2:${LETTERS[name[1]]}${last}", formula)
    formula = re.sub(r"\b(IFS|SWITCH)\(", r"_xlfn.\1(", formula.replace("PREV(level)", f"B{line - 1}"))
    return "=" + re.sub(rf'(?<!")\b({"|".join(COLUMNS)})\b', lambda name: f"{LETTERS[name[1]]}{line}", formula)


def calc_results(cases, folder):
    book = Workbook()
    for row in [(), *ROWS]:
        book.active.append(row)
    for index, (formula, row) in enumerate(cases, 1):
        book.active.cell(index, 8, in_cells(formula, row + 1))
    book.save(folder / "asked.xlsx")
    call = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to", "xlsx"]
    subprocess.run([*call, "--outdir", folder / "out", folder / "asked.xlsx"], check=True, capture_output=True)
    return [cell for (cell,) in load_workbook(folder / "out/asked.xlsx", data_only=True).active.iter_rows(min_col=8)]


def agrees(ours, cell):
    if isinstance(ours, FormulaError) or cell.data_type == "e":
        return isinstance(ours, FormulaError) and cell.data_type == "e"
    if isinstance(ours, str):
        return ours == (cell.value or "")
    theirs = cell.value if not cell.is_date else to_excel(cell.value)
    # Calc has no separate yes and no, and shows an empty cell as 0.
    return float(ours if is_number(ours) else bool(ours)) == pytest.approx(float(theirs or 0), rel=1e-9, abs=1e-9)


def test_random_formulas_give_what_calc_gives(tmp_path):
    dice = random.Random(17)
    cases = [(random_formula(dice, dice.choice("nnntb"), 3), dice.randint(1, len(ROWS))) for _ in range(FORMULAS)]
    assert set(re.findall(r"([A-Z]+)\(", " ".join(formula for formula, _ in cases))) == set(FUNCTIONS)
    snapshot = with_edits(empty_snapshot(), own_table("cells", COLUMNS, ROWS))
    differing, failing = [], 0
    for (formula, row), cell in zip(cases, calc_results(cases, tmp_path), strict=True):
        try:
            ours = compiled(snapshot, "cells", formula).result(snapshot, snapshot.rows("cells").find(row))
        except FormulaError as error:
            ours, failing = error, failing + 1
        if not agrees(ours, cell):
            differing.append(f"{formula} in row {row}: {ours!r}, and in Calc {cell.value!r}")
    assert not differing, f"{len(differing)} differ:\n" + "\n".join(sorted(differing, key=len)[:40])
    assert failing < FORMULAS / 3
