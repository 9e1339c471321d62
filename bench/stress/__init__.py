"""Designers edit while game servers poll. Fails on a 500, and on an acknowledged edit that the history lacks."""
