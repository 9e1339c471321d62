from django.db import models


class Internal(models.Model):
    """Written only by actions, which ask for a role. So Django makes no permissions for it."""

    class Meta:
        abstract = True
        default_permissions = ()
