"""`manage.py`, and the installed `shopsmith` command."""

import os
import re
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line

from config import home
from config.outages import in_one_line, outage_behind


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    home.is_used = not _works_on_files_alone(sys.argv[1:])
    if isinstance(sys.stdout, TextIOWrapper):
        # A CP949 console cannot show every name, and a command must not fail over that after it has written.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(sys.argv)
    except Exception as error:
        # For Django's own commands, such as migrate and changepassword.
        if not (outage := outage_behind(error)):
            raise
        print(in_one_line(*outage), file=sys.stderr)
        sys.exit(2)


def _works_on_files_alone(arguments: list[str]) -> bool:
    """A build machine must not be left with a data folder, nor be stopped by the game's own DATABASE_URL."""
    has_file = any(re.match("--fi(le?)?(=|$)", argument) for argument in arguments)
    return arguments[:1] == ["pull"] or (arguments[:1] == ["validate"] and has_file)
