import gc
from functools import cache
from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext, override

from economy.text.messages import use_language


@cache
def _in_every_language(template: str) -> list[str]:
    texts = []
    for language, _ in settings.LANGUAGES:
        with override(language):
            texts.append(gettext(template))
    return texts


class ShopConfig(AppConfig):
    name = "shop"
    verbose_name = gettext_lazy("Shop")

    def ready(self) -> None:
        use_language(gettext, ngettext, lambda: get_language() == "en", _in_every_language)
        import_module("shop.models.accounts")  # For its signal.
        # A large table is many small objects without cycles. By default the collector walks them over and over.
        gc.set_threshold(50_000)
