"""What the numbers mean: plain Python over immutable snapshots, with no Django and no I/O."""
