"""What each of the runtime's functions reads, and so which of them go with a server-only column."""

from economy.export.left_out import FunctionReads

_TERMS = """merchant_offers.currency merchant_offers.item merchant_offers.amount merchant_offers.price_currency
    merchant_offers.price_item merchant_offers.price offer_lines"""

READS = FunctionReads(
    {
        "merchantShelves": "merchant_categories.position merchant_offers offer_lines.offer merchant_products.offer",
        "purchasesLeft": "merchant_offers.limit",
        "buyFromMerchant": f"{_TERMS} merchant_offers.limit merchant_products",
        "offerTerms": f"{_TERMS} merchant_products",
        "purchaseOffer": f"{_TERMS} merchant_offers.limit merchant_products currencies.maximum currencies.overflow",
        "offerOfProduct": "merchant_products.product_id",
        "moneyPrice": "merchant_product_prices",
    }
)
