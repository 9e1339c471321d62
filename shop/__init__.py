"""The one Django app: where the numbers are kept, and who changes them."""
