"""The Django admin: one generated page for each registered table, saving through the write path."""
