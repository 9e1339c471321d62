from django.urls import include, path

from shop.views import circle, files, game_export, home, overview, table

draft_pages = [
    *overview.urlpatterns,
    *table.urlpatterns,
    *circle.urlpatterns,
    *game_export.urlpatterns,
    *files.urlpatterns,
]

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    *files.site_urlpatterns,
    path("games/<str:game>/<str:draft>/", include(draft_pages)),
]
