from django.urls import include, path

from shop.views import home, overview, table

draft_pages = [
    *overview.urlpatterns,
    *table.urlpatterns,
]

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    path("games/<str:game>/<str:draft>/", include(draft_pages)),
]
