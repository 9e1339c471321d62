"""`python -m bench [NAME[.PART]]…` runs bench/NAME.py's `run()` or `PART()`, on a database that is thrown away."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from time import perf_counter

import django
from django.core.management import call_command

BENCHMARKS = (
    "saving",
    "importing",
    "odds",
    "simulating",
    "drafts",
    "bundle",
    "polling",
    "workbooks",
    "own_tables",
    "searching",
    "formulas",
    "long_tracks",
    "loops",
    "csharp",
    "events",
    "builds",
)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="shopsmith-bench-") as home:
        os.environ.update(SHOPSMITH_HOME=home, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, SQLite")
        for name in sys.argv[1:] or BENCHMARKS:
            print(f"\n{name}", flush=True)
            (module, _, part), start = name.partition("."), perf_counter()
            getattr(import_module(f"bench.{module}"), part or "run")()
            import_module("shop.snapshots").forget_all()
            print(f"({name} took {perf_counter() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
