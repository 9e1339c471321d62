"""The Django admin: a second door onto the same tables and the same write path."""

from django.contrib import admin

from shop.admin.games import GameAdmin
from shop.admin.rows import RowAdmin
from shop.models import Game
from shop.tables import REGISTRY

admin.site.register(Game, GameAdmin)
admin.site.register([entry.model for entry in REGISTRY.values()], RowAdmin)
