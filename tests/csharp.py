"""Compiles the C# export with Mono's compiler, and runs it. A compilation takes a second or two."""

import json
import shutil
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest

from economy.export import data_file, files_of
from economy.export.target import Export

NEWTONSOFT = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll"
_CALLS = Path(__file__).parent / "csharp_programs" / "Calls.cs"
_PROGRAM = """
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using Shopsmith;
public static partial class Program {{ static object Body(JToken given) {{ {body} }} }}
"""


def write_csharp(snapshot, folder):
    """Whatever the rules find."""
    folder.mkdir(parents=True, exist_ok=True)
    export = Export(snapshot)
    for name, file in files_of(snapshot, ["csharp"]).items():
        (folder / name).write_bytes(file.write(export).encode())
    return folder


def mcs(folder, *arguments):
    """The compiler's complaints about the folder's .cs files; empty when it has none. A warning is one."""
    if not (shutil.which("mcs") and Path(NEWTONSOFT).exists()):
        pytest.skip("needs mono-mcs and libnewtonsoft-json5.0-cil")
    options = ["-langversion:7", "-warn:4", "-warnaserror", "-checked", f"-r:{NEWTONSOFT}", *arguments]
    command = ["mcs", *options, *sorted(path.name for path in folder.glob("*.cs"))]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return done.stdout + done.stderr


def program(folder, body="return Answers(given);"):
    """Compiles the export in `folder` with a method's body. Gives `run(given, culture)`, which is its result.

    The body sees `given` as a JToken, and `Load(path)`, `Attempt(() => …)` and `Call(shop, call)` of Calls.cs. What
    it returns comes back under its names in JSON: a result, a row, a whole ShopData, or `new { … }`.
    """
    (folder / "Program.cs").write_text(_PROGRAM.format(body=body), encoding="utf-8")
    shutil.copy(_CALLS, folder)
    complaints = mcs(folder, "-out:program.exe")
    assert not complaints, complaints

    def run(given=None, culture="tr-TR"):
        command, sent = ["mono", "program.exe", culture], json.dumps([given])
        done = subprocess.run(command, cwd=folder, input=sent, capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == 0, done.stderr[:3000]
        return json.loads(done.stdout, object_hook=lambda each: Decimal(each["$amount"]) if "$amount" in each else each)

    return run


def game(snapshot, calls):
    """An entry of the list that the default body is given. A call is [name, *arguments], as in TypeScript."""
    return {"data": data_file(snapshot).decode(), "calls": calls}
