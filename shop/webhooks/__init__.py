"""Sending one post: its body in each service's form, and the request. Nothing here touches the database."""
