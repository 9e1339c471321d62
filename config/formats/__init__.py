"""How Django writes a time, on pages and in the admin. A team may sit in several zones, so each time names its own."""

DATETIME_FORMAT = "Y-m-d H:i T"
