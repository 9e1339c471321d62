"""Compiles an export with the real compiler, and runs it under Node."""

import json
import subprocess
from pathlib import Path

from economy.export import export_files

TSC = Path(__file__).parent.parent / "node_modules" / "typescript" / "bin" / "tsc"
AS_MODULES = ("--target", "es2020", "--module", "es2020", "--lib", "es2020")


def write_export(snapshot, folder, targets=()):
    folder.mkdir(exist_ok=True)
    for name, content in export_files(snapshot, targets).items():
        (folder / name).write_bytes(content)
    return folder


def tsc(folder, *arguments, large=False):
    """The compiler's complaints; empty when it has none."""
    # On a small export, Node's optimiser costs more than it saves.
    node_options = [] if large else ["--no-opt", "--sparkplug"]
    command = ["node", *node_options, TSC, "--strict", "--skipDefaultLibCheck", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return done.stdout


def node(folder, body, given=None):
    """What the function `body` returns. It sees `shop`, the compiled index.js of `folder`, and `given`."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as shop from "./index.js";
        const given = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify((() => {{ {body} }})()));
    """
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", script],
        cwd=folder,
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
