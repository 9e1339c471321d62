"""`python -m tests.released.record [FILE]` writes this version's zip: a database, its backup, exports and answers."""

import json
import shutil
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile, ZipInfo

from tests.released.running import ROOT, in_own_process

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def record(folder, target):
    kept, copy = folder / "kept", folder / "copy"
    kept.mkdir()
    asked = in_own_process(folder / "home", "usage", kept)
    (kept / "asked.json").write_text(json.dumps(asked))
    # Answering changes the database.
    copy.mkdir()
    shutil.copy(kept / "shopsmith.sqlite3", copy)
    out = shutil.copytree(kept, folder / "out")
    (kept / "answers.json").write_text(json.dumps(in_own_process(copy, "answers", out, out)))
    for command in asked["exports"]:
        name = next(word for word in command if word.startswith("--out=")).removeprefix("--out={out}/")
        (shutil.copytree if (out / name).is_dir() else shutil.copy)(out / name, kept / name)
    with ZipFile(target, "x") as archive:
        for path in sorted(path for path in kept.rglob("*") if path.is_file()):
            archive.writestr(ZipInfo(path.relative_to(kept).as_posix()), path.read_bytes(), ZIP_LZMA)


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / f"{VERSION}.zip"
    if target.exists():
        sys.exit(f"{target} is there already, and a released version's zip never changes.")
    with TemporaryDirectory() as scratch:
        record(Path(scratch), target)
    print(f"Wrote {target}.")
