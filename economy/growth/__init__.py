"""How players grow: currencies, upgrade tracks and earners.

balances.py, curves.py and earning.py have twins in economy/export/runtime. Both sides use only + - * / and floor, in
the same order, so that their results are equal to the last bit.
"""
