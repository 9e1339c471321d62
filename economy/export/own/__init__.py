"""A team's own tables as the game gets them: where each stands, its constant, and the way back in."""
