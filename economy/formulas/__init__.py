"""The formula language: Excel's operators and functions, over columns instead of cells."""
