"""A game's languages: which texts are translated, what each says in a language, and what is missing or stale."""
