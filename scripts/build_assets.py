"""Copies the browser libraries out of node_modules and compiles the translations. Neither result is committed."""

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


def main() -> None:
    VENDOR.mkdir(parents=True, exist_ok=True)
    for name, source in LIBRARIES.items():
        shutil.copyfile(ROOT / "node_modules" / source, VENDOR / name)
    for catalogue in (ROOT / "shop" / "locale").rglob("*.po"):
        with catalogue.open("rb") as source_file, catalogue.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(source_file))


if __name__ == "__main__":
    main()
