"""`python -m bench [NAME]…` runs bench/NAME.py's `run()`, or all of them, on a database that is thrown away."""

import os
import platform
import sys
import tempfile
from importlib import import_module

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
)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="shopsmith-bench-") as home:
        os.environ.update(SHOPSMITH_HOME=home, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, SQLite")
        for name in sys.argv[1:] or BENCHMARKS:
            print(f"\n{name}", flush=True)
            import_module(f"bench.{name}").run()


if __name__ == "__main__":
    main()
