from django.urls import include, path

from shop.pages import pages_by_module
from shop.views import (
    files,
    findings,
    flows,
    formulas,
    game_export,
    grid,
    history,
    home,
    images,
    live,
    module_switches,
    overview,
    personal_tokens,
    rows,
    search,
    shipping,
    suggestions,
    table_map,
)

_DRAFT = "games/<str:game>/<str:draft>/"
_SHARED = (
    overview,
    grid,
    findings,
    flows,
    formulas,
    history,
    rows,
    search,
    live,
    module_switches,
    game_export,
    files,
    images,
    shipping,
    personal_tokens,
    suggestions,
    table_map,
)
# These show the game at the time, or as of the event, that the address names. The others have the usual data.
_TIMED = (grid, flows, formulas, rows, table_map)

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    *files.site_urlpatterns,
    *images.site_urlpatterns,
    *(path(_DRAFT, include(area.urlpatterns), {"timed": area in _TIMED}) for area in _SHARED),
    *(
        path(_DRAFT, include([*pages.routes]), {"module": name, "timed": pages.timed})
        for name, pages in pages_by_module().items()
    ),
]
