from django.apps import AppConfig
from django.utils.translation import gettext, gettext_lazy

from economy.messages import use_translator


class ShopConfig(AppConfig):
    name = "shop"
    verbose_name = gettext_lazy("Shop")

    def ready(self) -> None:
        use_translator(gettext)
