"""Draws shop/samples/SAMPLE/images/TABLE/ID.png anew: `python -m scripts.draw_sample_icons`. It needs Chromium."""

import csv
import io
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.icon_shapes import PORTRAITS, SHAPES

_SAMPLES = Path(__file__).parent.parent / "shop" / "samples"
_SIDE, _ACROSS = 128, 16
_OUTLINE = "#33304a"
_PAINTS = {
    "steel": "#c3ccd9", "wood": "#a9713f", "gold": "#f6c445", "paper": "#fbf1d8", "glass": "#d9f1fb",
    "red": "#ee5d4a", "skin": "#fbd3b0", "dark": _OUTLINE,
}  # fmt: skip
_TINTS = {
    "ember|cinder|fire|phoenix|salamander|dragon|slag|forge|might|potion|bandage|revive": "#ee6a4d",
    "frost|ice|icicle|rime|glacier|blizzard|snow|water|brook|diamond|gem": "#6cc8f2",
    "moss|thorn|herb|venom|spore|slime|worldtree|breeze|wood$": "#72c265",
    "night|eclipse|whisper|moon|ink|dark|dust|shard": "#9c7be8",
    "sun|dawn|thunder|amber|light|haste": "#ffb347",
    "leather|hide|fur|oak|acorn|pouch|ration": "#c58f58",
    "petals|festival|aurora": "#f490c0",
}
_BY_RARITY = {"uncommon": "#6fcfa5", "rare": "#6ba6f5", "epic": "#b587f0", "legendary": "#ffa63d"}


def _icons() -> Iterator[tuple[Path, str]]:
    for table in ("items", "currencies", *PORTRAITS):
        for source in sorted(_SAMPLES.glob(f"*/{table}.csv")):
            for row in csv.DictReader(io.StringIO(source.read_text("utf-8-sig"))):
                shape = PORTRAITS.get(table) or _chosen(SHAPES, row["id"]) or SHAPES["orb|core"]
                tint = _chosen(_TINTS, row.get("element") or row["id"]) or _BY_RARITY.get(row.get("rarity", ""))
                # Where cards supply the items, the art is theirs.
                owner = "cards" if table == "items" and source.with_stem("cards").exists() else table
                yield source.parent / "images" / owner / f"{row['id']}.png", _svg(shape, tint or _PAINTS["steel"])


def _chosen(by_words: dict[str, str], text: str) -> str | None:
    """The word that starts first: `bow.thorn` is a bow."""
    found = [
        (hit.start(), each) for words, each in by_words.items() if (hit := re.search(f"(?<![a-z])({words})", text))
    ]
    return min(found)[1] if found else None


def _svg(shape: str, tint: str) -> str:
    paths = ""
    for paint, path in (part.split(":") for part in shape.removeprefix("/").split("|")):
        fill = tint if paint == "tint" else _PAINTS.get(paint, "none")
        paths += f'<path d="{path}" fill="{fill}" stroke="{"#fffc" if paint == "shine" else _OUTLINE}"/>'
    tilt = "rotate(45 16 16)" if shape.startswith("/") else ""
    look = 'fill-rule="evenodd" stroke-width="1.1" stroke-linejoin="round" stroke-linecap="round"'
    return f'<svg viewBox="-2 -2 36 36" {look}><g transform="{tilt}">{paths}</g></svg>'


def main() -> None:
    icons = dict(_icons())
    style = f"margin:0;display:grid;grid-template-columns:repeat({_ACROSS},{_SIDE}px);grid-auto-rows:{_SIDE}px"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f'<body style="{style}">{"".join(icons.values())}')
        sheet = Image.open(io.BytesIO(page.screenshot(full_page=True, omit_background=True)))
    for at, path in enumerate(icons):
        top, left = (each * _SIDE for each in divmod(at, _ACROSS))
        path.parent.mkdir(parents=True, exist_ok=True)
        sheet.crop((left, top, left + _SIDE, top + _SIDE)).quantize(64).save(path, optimize=True)


if __name__ == "__main__":
    main()
