"""`manage.py`, and the installed `shopsmith` command."""

import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line

from config.outages import in_one_line, outage_behind


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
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
