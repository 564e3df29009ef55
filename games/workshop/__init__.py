"""Players' own aircraft and scenarios, and balance runs. A game's own parts come from its presenter."""
