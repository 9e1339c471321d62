"""What two drafts have in common: the base of a merge between them.

A draft holds its own checkpoints and all that forks and merges brought it, and never loses one. The base of two drafts
is the newest that both hold. Where that would be wrong, the two are given a newer checkpoint that is right: after a
merge is taken back (shop.actions.reversals), and when a hotfix is merged without its release.
"""

from shop.lineage.bases import Base, merge_base, parent_of
from shop.lineage.checkpoints import checkpoint_of, checkpoint_snapshot

__all__ = ["Base", "checkpoint_of", "checkpoint_snapshot", "merge_base", "parent_of"]
