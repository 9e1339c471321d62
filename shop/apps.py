import gc
from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext

from economy.text.messages import use_language


class ShopConfig(AppConfig):
    name = "shop"
    verbose_name = gettext_lazy("Shop")

    def ready(self) -> None:
        use_language(gettext, ngettext, reads_english=lambda: get_language() == "en")
        import_module("shop.models.accounts")  # For its signal.
        # A large table is many small objects without cycles. By default the collector walks them over and over.
        gc.set_threshold(50_000)
