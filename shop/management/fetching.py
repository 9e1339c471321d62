"""Reads a channel over HTTP, for `pull`. Each way in which that can fail has a sentence of its own."""

import gzip
import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from hashlib import sha256
from http.client import HTTPException, IncompleteRead, InvalidURL, RemoteDisconnected
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import unquote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener
from zipfile import BadZipFile, ZipFile

from economy.export import DATA_FILE
from economy.export.served_definitions import Definitions, FromLaterVersion, read_definitions
from economy.modules import built_in_schema
from economy.tables.column_types.images import is_content_of
from economy.tables.snapshot import Snapshot
from economy.text.messages import excerpt
from shop.management.base import WrongCall

_MOST_TRIES = 5
_BUNDLE = "/bundle"


@dataclass(frozen=True)
class Fetched:
    snapshot: Snapshot
    # As the server wrote them: shop-data.json, and all the other files of a release.
    files: dict[str, bytes]
    release: int | None
    draft: str | None
    revision: int | None
    behind: int


@dataclass(frozen=True)
class RemoteChannel:
    url: str
    token: str
    timeout: float
    for_client: bool

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
        except ValueError:
            is_address = False
        if not (is_address and self.url.isascii() and self.url.endswith(_BUNDLE)):
            raise WrongCall(
                "--url needs the channel's address, as on the Channels page: "
                "https://HOST/api/v1/games/GAME/channels/CHANNEL/bundle"
            )
        if not self.token:
            raise WrongCall("Give the channel's token as --token, or in SHOPSMITH_TOKEN.")
        if not (self.token.isascii() and self.token.isprintable()):
            raise WrongCall("The token holds a character that no token has. Copy it again.")

    def fetch(self) -> Fetched:
        """It takes several requests, between which the channel may move on."""
        for _ in range(_MOST_TRIES):
            data, headers = self._get("bundle")
            if not isinstance(document := self._parsed("bundle", data), dict) or "formatVersion" not in document:
                raise self._not_a_channel("bundle", data)
            definitions, release = self._definitions(), _number(headers, "Release")
            files = self._files() if release else {DATA_FILE: data}
            if definitions.data_hash == sha256(data).hexdigest() and files.get(DATA_FILE) == data:
                draft = unquote(headers.get("X-Shopsmith-Draft", "")) or None
                revision, behind = _number(headers, "Revision"), _number(headers, "Behind") or 0
                return Fetched(definitions.snapshot, files, release, draft, revision, behind)
        raise WrongCall(f"What {self.url} serves changed while it was read, {_MOST_TRIES} times over. Try again.")

    def image(self, path: str, fetched: Mapping[str, bytes], folder: Path) -> bytes:
        """Its path is its hash, so one that the folder has already is not asked for."""
        known = fetched.get(path) or ((folder / path).read_bytes() if (folder / path).is_file() else b"")
        content = known if is_content_of(path, known) else self._get(path)[0]
        if not is_content_of(path, content):
            raise self._cut(path, "it is not that image")
        return content

    def _definitions(self) -> Definitions:
        body = self._get("definitions")[0]
        try:
            return read_definitions(built_in_schema(), self._parsed("definitions", body))
        except FromLaterVersion as later:
            raise WrongCall(f"The server has {later}, which this shopsmith lacks. Install its version.") from later
        except ValueError as error:
            raise self._not_a_channel("definitions", body) from error

    def _files(self) -> dict[str, bytes]:
        try:
            with ZipFile(io.BytesIO(self._get("files")[0])) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        except (BadZipFile, zlib.error, EOFError, ValueError) as error:
            raise self._cut("files", "the zip is not whole") from error

    def _parsed(self, route: str, body: bytes) -> Any:
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            if body.lstrip()[:1] in (b"", b"{"):
                raise self._cut(route, f"the JSON breaks off after {len(body):,} bytes") from error
            raise self._not_a_channel(route, body) from error

    def _get(self, route: str) -> tuple[bytes, Message]:
        address = self._address(route)
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Encoding": "gzip"}
        request = Request(f"{address}?client" if self.for_client else address, headers=headers)
        try:
            with build_opener(_KeepsTokenHome).open(request, timeout=self.timeout) as answer:
                return _body_of(answer), answer.headers
        except HTTPError as error:
            raise WrongCall(_refusal(route, address, error)) from error
        except IncompleteRead as error:
            raise self._cut(route, f"it ended after {len(error.partial):,} bytes") from error
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise self._cut(route, "it cannot be unpacked") from error
        except (RemoteDisconnected, ConnectionResetError) as error:
            raise self._cut(route, "the server closed the connection") from error
        except (OSError, InvalidURL, UnicodeError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if isinstance(cause, TimeoutError):
                raise WrongCall(f"The server of {address} did not answer within {self.timeout:g} seconds.") from error
            why = getattr(cause, "strerror", None) or cause
            raise WrongCall(f"The server of {address} cannot be reached: {why}.") from error
        except HTTPException as error:
            raise WrongCall(f"The server of {address} does not answer in HTTP.") from error

    def _address(self, route: str) -> str:
        return f"{self.url.removesuffix(_BUNDLE)}/{route}"

    def _cut(self, route: str, how: str) -> WrongCall:
        return WrongCall(f"The reply from {self._address(route)} was cut short: {how}. Try again.")

    def _not_a_channel(self, route: str, body: bytes) -> WrongCall:
        return WrongCall(f"{self._address(route)} is not a shopsmith channel. It answered “{_start_of(body)}”.")


class _KeepsTokenHome(HTTPRedirectHandler):
    """By itself, urllib would take the token wherever it is sent."""

    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        old, new = urlsplit(req.full_url), urlsplit(newurl)
        to_https = old.hostname == new.hostname and (old.scheme, new.scheme) == ("http", "https")
        if old[:2] != new[:2] and not to_https:
            fp.close()
            raise WrongCall(f"{req.full_url} redirects to {newurl}, where the token is not sent. Use that as --url.")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _body_of(answer: Any) -> bytes:
    body: bytes = answer.read()
    return gzip.decompress(body) if answer.headers.get("Content-Encoding") == "gzip" else body


def _refusal(route: str, address: str, error: HTTPError) -> str:
    try:
        with error:
            detail = excerpt(json.loads(_body_of(error))["detail"], 300)
    except (OSError, HTTPException, EOFError, zlib.error, ValueError, LookupError, TypeError):
        detail = ""
    if error.code == 401:
        return f"The server refused the token (401). {detail}".strip()
    if error.code == 404 and route != "bundle" and not detail:
        return f"The server has no {address} (404). It runs a shopsmith from before pull, so upgrade it."
    if error.code < 400:
        return f"{address} redirects without end. Does its proxy pass X-Forwarded-Proto on?"
    return f"{address} answered {error.code} {error.reason}. {detail}".strip()


def _start_of(body: bytes) -> str:
    text = " ".join(body[:200].decode(errors="replace").split())
    return excerpt("".join(filter(str.isprintable, text)), 80)


def _number(headers: Message, name: str) -> int | None:
    value = headers.get(f"X-Shopsmith-{name}", "")
    return int(value) if value.isdecimal() else None
