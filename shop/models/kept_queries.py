from django.db import models


class KeptQuery(models.Model):
    """The query of an address that was too long. Links hold its key, so it is never changed or removed."""

    key = models.CharField(max_length=32, primary_key=True)
    query = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
