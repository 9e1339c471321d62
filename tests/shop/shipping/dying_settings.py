"""The real settings, for a server that is killed just after it writes to the table in DIE_AFTER."""

import os
import signal

from django.db.backends.signals import connection_created

from config.settings import *  # noqa: F403


def _write_and_die(execute, sql, *arguments):
    result = execute(sql, *arguments)
    if sql.startswith(f'INSERT INTO "{os.environ["DIE_AFTER"]}"'):
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    return result


def _watch(connection, **_):
    connection.execute_wrappers.append(_write_and_die)


connection_created.connect(_watch)
