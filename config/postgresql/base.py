"""No wait is endless. Keepalives would not do: a stuck proxy or server still acknowledges packets."""

from time import monotonic
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.abc import RV, PQGen

# A transaction whose client has vanished would keep its draft locked.
_ABANDONED_AFTER = "10min"


class _Connection(psycopg.Connection[Any]):
    silence_seconds: float

    def wait(self, gen: PQGen[RV], *arguments: Any, **options: Any) -> RV:
        return super().wait(self._until_silent(gen), *arguments, **options)

    def _until_silent(self, exchange: PQGen[RV]) -> PQGen[RV]:
        """The driver wakes this ten times a second, and says whether the socket has moved."""
        try:
            wanted, heard_at = next(exchange), monotonic()
            while True:
                if ready := (yield wanted):
                    wanted, heard_at = exchange.send(ready), monotonic()
                elif monotonic() - heard_at > self.silence_seconds:
                    self.close()
                    raise psycopg.OperationalError(f"no answer for {self.silence_seconds:g} seconds")
        except StopIteration as end:
            result: RV = end.value
            return result


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        seconds = self.settings_dict["SILENCE_SECONDS"]
        connection.__class__, connection.silence_seconds = _Connection, seconds
        # Waiting for a lock is silent too. It ends sooner, so that a busy database is not taken for an absent one.
        connection.execute(
            f"SET lock_timeout = {seconds * 2000 // 3}; SET idle_in_transaction_session_timeout = '{_ABANDONED_AFTER}'"
        )
        connection.commit()
        return connection
