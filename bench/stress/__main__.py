"""`python -m bench.stress`, on SQLite or on a database that is made and dropped beside DATABASE_URL's."""

import os
import tempfile
from argparse import ArgumentParser
from importlib import import_module
from urllib.parse import urlsplit

import django
from django.db import connection


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.stress")
    for name, default in {"workers": 1, "seconds": 60, "designers": 20, "pollers": 50, "items": 1000}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="shopsmith-stress-") as home:
        os.environ.update(SHOPSMITH_HOME=home, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        real = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite":
            name = f"{home}/stress.sqlite3"
            os.environ["DATABASE_URL"] = f"sqlite:///{name}"
        else:
            name = f"{real}_stress"
            os.environ["DATABASE_URL"] = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        connection.settings_dict["TEST"]["NAME"] = name
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        try:
            faults = import_module("bench.stress.trial").run(**vars(options))
        finally:
            connection.creation.destroy_test_db(real, verbosity=0)
    if faults:
        raise SystemExit("\n".join(faults[:20]))
    print("No 500, and the history holds exactly the acknowledged edits.")


main()
