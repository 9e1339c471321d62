"""What `serve` runs. Python's threads take turns, so a poll is only safe from slow work that is in another process.

front      listens, answers polls and /healthz, and relays all else
exporter   exports followed drafts for the front, answers the rest of a channel's API, and runs shop.clock
workers    answer designers
"""
