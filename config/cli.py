"""`manage.py`, and the installed `shopsmith` command."""

import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # A CP949 console cannot show every name, and a command must not fail over that after it has written.
        sys.stdout.reconfigure(errors="backslashreplace")
    execute_from_command_line(sys.argv)
