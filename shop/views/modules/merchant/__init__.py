"""The merchant's shelves, and loops of trades."""

from django.urls import path

from economy.modules.merchant import MODULE
from economy.text.messages import Message
from shop.pages import Insert, Pages, Section, Tool
from shop.views.modules.merchant import offer_card, packs, page, panel

PAGES = Pages(
    MODULE,
    routes=[
        path("merchant/", page.merchant_page, name="merchant"),
        path("merchant/offer/", offer_card.offer_card, name="offer_card"),
        path("merchant/offer/money/", offer_card.money_suggestions, name="money_suggestions"),
        path("merchant/packs/", packs.packs_page, name="packs"),
        path("merchant/panel/", panel.offer_panel, name="offer_panel"),
    ],
    sections=[
        Section(
            MODULE.title, [Tool(Message("Shelves and loops"), "merchant"), Tool(Message("Packs for money"), "packs")]
        )
    ],
    panels={"offer_panel": panel.OF_OFFERS},
    inserts={
        f"row-of-{table.name}": Insert("shop/modules/merchant/row_insert.html", panel.whole_offer)
        for table in panel.OF_OFFERS
    },
)
