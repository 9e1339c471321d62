"""The Django admin: a second door onto the same tables and the same write path."""

from axes.models import AccessAttempt
from django.contrib import admin
from django.contrib.auth.models import Group, User

from shop.admin import accounts, lockouts
from shop.admin.games import GameAdmin
from shop.admin.own_rows import OwnRowAdmin
from shop.admin.rows import RowAdmin
from shop.models import Game, StoredOwnRow, row_models

admin.site.unregister([User, Group])
admin.site.register(User, accounts.UserAdmin)
admin.site.register(Group, accounts.GroupAdmin)
admin.site.register(Game, GameAdmin)
admin.site.register(row_models(), RowAdmin)
admin.site.register(StoredOwnRow, OwnRowAdmin)
admin.site.register(AccessAttempt, lockouts.LockoutAdmin)
AccessAttempt._meta.app_config.verbose_name = lockouts.SECTION
