"""What a channel serves, and how a poll gets it without waiting for anything else."""

from shop.serving.served import Label, Served, served_by, served_from

__all__ = ["Label", "Served", "served_by", "served_from"]
