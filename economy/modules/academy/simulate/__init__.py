"""Many players over many runs, by the hub's rules. docs/players.md states the model."""
