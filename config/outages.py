"""Tells a full disk or an absent database, which an operator can mend, from a fault in the program."""

import errno
import logging
import sqlite3

from django.db import InterfaceError, InternalError, OperationalError

from economy.text.messages import Message

DISK_FULL = Message("The server’s disk is full.")
DISK_FAILING = Message("The server cannot write to its disk, which may be full.")
DATABASE_BUSY = Message("The database is busy.")
DATABASE_AWAY = Message("The database does not answer. It may be restarting.")
DATABASE_READ_ONLY = Message("The database is read-only, so nothing can be saved.")
PROCESS_ENDED = Message("A process of the server has stopped, and is being started again.")

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FAILING,
    sqlite3.SQLITE_CANTOPEN: DISK_FAILING,
    sqlite3.SQLITE_READONLY: DATABASE_READ_ONLY,
    sqlite3.SQLITE_BUSY: DATABASE_BUSY,
}
# By SQLSTATE or its class. A connection that fails or is cut has none.
_BY_POSTGRESQL_STATE = {
    "53100": DISK_FULL,
    "58": DISK_FAILING,
    "25006": DATABASE_READ_ONLY,
    "25P03": DATABASE_AWAY,
    "55P03": DATABASE_BUSY,
    "53": DATABASE_BUSY,
    "40": DATABASE_BUSY,
    "08": DATABASE_AWAY,
    "57": DATABASE_AWAY,
    "": DATABASE_AWAY,
}


class Outage(Exception):
    """One that no driver reports, or that another process met."""

    def __init__(self, message: Message, detail: str) -> None:
        super().__init__(message, detail)
        self.message, self.detail = message, detail

    def __str__(self) -> str:
        return self.detail


def outage_behind(error: BaseException | None) -> tuple[Message, BaseException] | None:
    """What to tell people, and the error that shows it. That may lie deep: Django rewords a failed session write."""
    while error is not None:
        if message := _outage(error):
            return message, error
        error = error.__cause__ or error.__context__
    return None


def _outage(error: BaseException) -> Message | None:
    if isinstance(error, Outage):
        return error.message
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in _NO_ROOM else None
    if not isinstance(error, OperationalError | InterfaceError | InternalError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        # The upper bits only refine the code.
        return _BY_SQLITE_CODE.get(getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(error.__cause__, "sqlstate", None) or ""
    return _BY_POSTGRESQL_STATE.get(state) or _BY_POSTGRESQL_STATE.get(state[:2])


def in_one_line(message: Message, error: BaseException) -> str:
    return f"{message} ({' '.join(str(error).split())})"


def without_traceback(record: logging.LogRecord) -> bool:
    """A log filter. Every poll fails during an outage, and their tracebacks would help to fill the disk."""
    if record.exc_info and (outage := outage_behind(record.exc_info[1])):
        record.msg, record.args, record.exc_info = f"{record.getMessage()}: {in_one_line(*outage)}", (), None
    return True
