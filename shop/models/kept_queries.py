from django.db import models

from shop.models.internal import Internal


class KeptQuery(Internal):
    """The query of an address that was too long. Links hold its key, so it is never changed or removed."""

    key = models.CharField(max_length=32, primary_key=True)
    query = models.TextField()
