"""The pages of currencies, upgrade tracks and earners. Each is mounted under its own module."""
