"""Compressed replies."""

import re

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

# Workbooks, zips, fonts and pictures are compressed already.
_COMPRESSIBLE = re.compile(r"text/|application/(json|javascript)|image/svg")
_REFUSED = re.compile(r"\s*q\s*=\s*0(\.0*)?\s*")


def accepts_gzip(request: HttpRequest) -> bool:
    offers = (offer.partition(";") for offer in request.META.get("HTTP_ACCEPT_ENCODING", "").lower().split(","))
    return any(name.strip() == "gzip" and not _REFUSED.fullmatch(weight) for name, _, weight in offers)


class CompressionMiddleware(GZipMiddleware):
    """Against BREACH, Django pads each reply at random and masks the CSRF token. That attack also needs requests
    that another site makes, so those are answered plain."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing makes a static file's ETag weak, and WhiteNoise compares it as text.
        if known := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = known.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code != 304 and not _COMPRESSIBLE.match(response.get("Content-Type", "")):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        whole = response.status_code not in (206, 304) and request.method != "HEAD"
        if whole and accepts_gzip(request) and request.META.get("HTTP_SEC_FETCH_SITE") != "cross-site":
            return super().process_response(request, response)
        return response
