"""The files behind image cells: checking and shrinking them, reading a folder of them, and handing them out."""
