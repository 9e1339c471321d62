from django.urls import include, path

from shop.views import (
    circle,
    files,
    findings,
    game_export,
    grid,
    history,
    home,
    item,
    live,
    overview,
    players,
    search,
    shipping,
)

_DRAFT_AREAS = (overview, grid, item, findings, history, search, live, circle, players, game_export, files, shipping)

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    *files.site_urlpatterns,
    path("games/<str:game>/<str:draft>/", include([page for area in _DRAFT_AREAS for page in area.urlpatterns])),
]
