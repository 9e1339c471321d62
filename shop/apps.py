import gc

from django.apps import AppConfig
from django.utils.translation import gettext, gettext_lazy

from economy.messages import use_translator


class ShopConfig(AppConfig):
    name = "shop"
    verbose_name = gettext_lazy("Shop")

    def ready(self) -> None:
        use_translator(gettext)
        # A large table is many small objects without cycles. By default the collector walks them over and over.
        gc.set_threshold(50_000)
