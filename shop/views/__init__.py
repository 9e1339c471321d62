"""Thin doors onto the actions. Each shared page lists its own `urlpatterns`, relative to a draft."""
