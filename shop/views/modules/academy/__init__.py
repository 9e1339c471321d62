"""The academy's pages: the summon circle, and players in the hub."""

from economy.modules.academy import MODULE, tables
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS
from economy.modules.items.tables import ITEMS
from economy.text.messages import Message
from shop.pages import Insert, Pages, Section, Tool
from shop.views.modules.academy import circle, players
from shop.views.modules.academy.item_trade import item_trade
from shop.views.modules.academy.players.purses import purses

_CIRCLE_TABLES = (tables.BIOMES, tables.BIOME_WEIGHTS, tables.FLOOR_WEIGHTS, tables.TIERS, tables.SETTINGS)

PAGES = Pages(
    MODULE,
    routes=[*circle.urlpatterns, *players.urlpatterns],
    sections=[
        Section(
            Message("Gold tab"),
            tables=[
                tables.GOLD_PRICES,
                tables.MATERIAL_PRICES,
                tables.GEAR_PRICES,
                tables.SCRAP_PRICES,
                tables.WIDER_BASICS,
            ],
        ),
        Section(Message("Ochl tab"), tables=[tables.WALLET_LADDER, tables.CARRIAGE_PASSES, tables.WALLET_MIGRATIONS]),
        Section(
            Message("Summon circle"),
            [Tool(Message("Preview"), "circle"), Tool(Message("Odds lab"), "odds")],
            _CIRCLE_TABLES,
        ),
        Section(
            Message("Players"),
            [
                Tool(Message("Play the hub"), "hub"),
                Tool(Message("Simulator"), "simulator"),
                Tool(Message("Pacing"), "pacing"),
            ],
            [PERSONAS, TARGETS],
        ),
    ],
    panels={"odds_panel": [ITEMS, *_CIRCLE_TABLES], "targets_panel": [TARGETS]},
    inserts={
        "economy-map": Insert("shop/modules/academy/players/purses.html", purses),
        "empty-game": Insert("shop/modules/academy/no_items.html"),
        "overview-ready": Insert("shop/modules/academy/circle/preview_button.html"),
        "release-links": Insert("shop/modules/academy/play_release.html"),
        "event-links": Insert("shop/modules/academy/circle/event_link.html"),
        "row-of-items": Insert("shop/modules/academy/item_trade.html", item_trade),
    },
)
