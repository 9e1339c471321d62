"""Keeping a page's long query, for an address to name. It changes no game, so it takes no role."""

from hashlib import sha256

from shop.models.kept_queries import KeptQuery


def keep_query(query: str) -> str:
    """The key, which is the same for the same query."""
    key = sha256(query.encode()).hexdigest()[:32]
    KeptQuery.objects.bulk_create([KeptQuery(key=key, query=query)], ignore_conflicts=True)
    return key


def kept_query(key: str) -> str | None:
    return KeptQuery.objects.filter(key=key).values_list("query", flat=True).first()
