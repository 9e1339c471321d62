"""What a program that was compiled against an old export would miss in today's, as the real compilers see it."""

import json
import shutil
import subprocess
from itertools import chain
from pathlib import Path

from tests.csharp import mcs

_HERE = Path(__file__).parent


def _printed(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def lost_from_typescript(pairs):
    """Each pair is an old export's folder and today's."""
    found = [set(facts) for facts in json.loads(_printed("node", _HERE / "signatures.mjs", *chain(*pairs)))]
    assert "index.ts createShop takes 1" in found[0]
    return sorted({fact for old, new in zip(found[::2], found[1::2], strict=True) for fact in old - new})


def lost_from_csharp(old, new, scratch):
    shutil.copy(_HERE.parent / "csharp_programs" / "Signatures.cs", scratch)
    assert mcs(scratch, "-out:signatures.exe") == ""

    def facts(folder):
        assert mcs(folder, "-target:library", "-out:export.dll") == ""
        return set(_printed("mono", scratch / "signatures.exe", folder / "export.dll").splitlines())

    then = facts(old)
    assert "Shopsmith.Shop" in then
    return sorted(then - facts(new))
