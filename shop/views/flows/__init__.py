"""The economy as a whole, in any game: its map, its loops, and what each thing is worth."""

from django.urls import path

from shop.views.flows import economy_map, worth

urlpatterns = [
    path("map/", economy_map.map_page, name="economy_map"),
    path("worth/", worth.worth_page, name="worth"),
    path("worth/suggestions/", worth.suggestions, name="good_suggestions"),
]
