"""The summon circle: its preview and its lab."""

from django.urls import path

from shop.views.modules.academy.circle import lab, panel, preview, publishing, seeds, shop_odds, tower, tuning

urlpatterns = [
    path("circle/", preview.preview_page, name="circle"),
    path("odds/", shop_odds.odds_page, name="odds"),
    path("odds/map/", tower.map_page, name="odds_map"),
    path("odds/why/", shop_odds.why_page, name="odds_why"),
    path("odds/what-if/", tuning.what_if_page, name="odds_what_if"),
    path("odds/what-if/apply", tuning.apply_what_if, name="odds_apply"),
    path("odds/goal/", tuning.goal_page, name="odds_goal"),
    path("odds/goal/apply", tuning.apply_goal, name="odds_apply_goal"),
    path("odds/climb/", tower.climb_page, name="odds_climb"),
    path("odds/seeds/", seeds.seeds_page, name="odds_seeds"),
    path("odds/publish/", publishing.publish_page, name="odds_publish"),
    path("odds/publish/odds.<str:kind>", publishing.download, name="odds_table"),
    path("odds/suggestions/", lab.suggestions, name="odds_suggestions"),
    path("odds/panel/", panel.odds_panel, name="odds_panel"),
    path("odds/item/<str:uid>/", tower.item_odds, name="item_odds"),
]
