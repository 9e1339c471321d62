from django.contrib.auth.management.commands import changepassword

from shop.management.base import FailsPlainly


class Command(FailsPlainly, changepassword.Command):
    help = "Sets a user's password."
