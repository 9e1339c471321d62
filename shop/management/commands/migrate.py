from typing import Any

from django.core.management.commands import migrate

from shop.actions.backups import back_up_before, is_set_up
from shop.management.base import FailsPlainly, needs_migrating


class Command(FailsPlainly, migrate.Command):
    help = "Updates the database's schema, after backing up what it holds."

    def handle(self, *args: Any, **options: Any) -> None:
        only_asking = options["plan"] or options["check_unapplied"]
        if not only_asking and is_set_up() and needs_migrating():
            self.stderr.write(f"Upgrading the database. Its backup is {back_up_before('upgrade')}.", str)
        super().handle(*args, **options)
