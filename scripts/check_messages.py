"""Fails when the catalogues do not hold exactly the source's messages. Needs gettext, and changes no file."""

import subprocess
import sys
from pathlib import Path

from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = sorted((ROOT / "shop" / "locale").rglob("*.po"))


def messages() -> set[str]:
    found = set()
    for path in CATALOGUES:
        with path.open("rb") as catalogue:
            found |= {f"{path.name}: {each.context or ''} {each.id!r}" for each in read_po(catalogue) if each.id}
    return found


def main() -> None:
    kept, listed = {path: path.read_bytes() for path in CATALOGUES}, messages()
    try:
        subprocess.run([sys.executable, "manage.py", "makemessages", "--verbosity=0"], cwd=ROOT, check=True)
        used = messages()
    finally:
        for path, content in kept.items():
            path.write_bytes(content)
    faults = [*(f"missing from {each}" for each in used - listed), *(f"unused in {each}" for each in listed - used)]
    if faults:
        sys.exit("\n".join([*sorted(faults), "Run `make messages`, then translate what is new."]))


if __name__ == "__main__":
    main()
