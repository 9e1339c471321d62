"""Thin doors onto the actions. Each module lists its own `urlpatterns`, relative to a draft."""
