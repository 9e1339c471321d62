from django.urls import include, path

from shop.pages import pages_by_module
from shop.views import (
    dependents,
    files,
    findings,
    game_export,
    grid,
    history,
    home,
    live,
    module_switches,
    overview,
    search,
    shipping,
    suggestions,
)

_DRAFT = "games/<str:game>/<str:draft>/"
_SHARED = (
    overview,
    grid,
    dependents,
    findings,
    history,
    search,
    live,
    module_switches,
    game_export,
    files,
    shipping,
    suggestions,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    *files.site_urlpatterns,
    *(path(_DRAFT, include(area.urlpatterns)) for area in _SHARED),
    *(path(_DRAFT, include([*pages.routes]), {"module": name}) for name, pages in pages_by_module().items()),
]
