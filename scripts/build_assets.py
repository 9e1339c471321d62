"""Copies the browser libraries out of node_modules and compiles the translations. Neither result is committed."""

import re
import shutil
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
VENDOR = ROOT / "shop" / "static" / "vendor"
LIBRARIES = {
    "tabler.min.css": "@tabler/core/dist/css/tabler.min.css",
    "tabulator.min.css": "tabulator-tables/dist/css/tabulator.min.css",
    "tabulator.min.js": "tabulator-tables/dist/js/tabulator.min.js",
    "tabulator.LICENSE": "tabulator-tables/LICENSE",
    "chart.umd.min.js": "chart.js/dist/chart.umd.min.js",
    "chart.LICENSE": "chart.js/LICENSE.md",
}
# Tabler rules that no page uses. Their selectors make Chromium restyle an element's whole subtree whenever its style or
# its children change, which slows the grid's scrolling to about ten frames a second.
COSTLY_RULES = re.compile(r"(?<=[{}])(?:\.table-striped|\.divide-[xy]|legend\+\*)[^{}]*\{[^{}]*\}")


def main() -> None:
    VENDOR.mkdir(parents=True, exist_ok=True)
    for name, source in LIBRARIES.items():
        shutil.copyfile(ROOT / "node_modules" / source, VENDOR / name)
    tabler = VENDOR / "tabler.min.css"
    tabler.write_text(COSTLY_RULES.sub("", tabler.read_text(encoding="utf-8")), encoding="utf-8")
    for catalogue in (ROOT / "shop" / "locale").rglob("*.po"):
        with catalogue.open("rb") as source_file, catalogue.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(source_file))


if __name__ == "__main__":
    main()
