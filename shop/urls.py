from django.urls import include, path

from economy.tables.module import ALWAYS
from shop.views import (
    circle,
    dependents,
    files,
    findings,
    game_export,
    grid,
    history,
    home,
    item,
    item_picker,
    live,
    loot,
    merchant,
    modules,
    overview,
    players,
    rewards,
    search,
    shipping,
)
from shop.views.growth import currencies, earners, upgrades

# A draft's pages, by the module that must be on.
_DRAFT_AREAS = {
    ALWAYS: (overview, grid, dependents, findings, history, search, live, modules, game_export, files, shipping),
    "items": (item, item_picker),
    "shop": (circle, players),
    "currencies": (currencies,),
    "upgrades": (upgrades,),
    "earners": (earners,),
    "rewards": (rewards,),
    "loot": (loot,),
    "merchant": (merchant,),
}

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    *files.site_urlpatterns,
    *(
        path("games/<str:game>/<str:draft>/", include(area.urlpatterns), {} if module == ALWAYS else {"module": module})
        for module, areas in _DRAFT_AREAS.items()
        for area in areas
    ),
]
