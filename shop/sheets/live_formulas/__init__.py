"""A workbook's formulas as formulas of columns: translated, checked against the stored values, and offered."""
