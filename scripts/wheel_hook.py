"""Puts the browser libraries and translations into the wheel, so that an installed copy needs no Node."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not (Path(self.root) / "node_modules").exists():
            npm = shutil.which("npm")
            if npm is None:
                raise SystemExit("Building shopsmith needs Node.js 20 or later, with npm.")
            subprocess.run([npm, "ci", "--ignore-scripts"], cwd=self.root, check=True)
        subprocess.run([sys.executable, "-m", "scripts.build_assets"], cwd=self.root, check=True)
