"""Players' own aircraft and scenarios, and balance runs. Each game's presenter says what can be edited."""
