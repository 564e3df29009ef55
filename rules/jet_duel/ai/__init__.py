"""What the computer pilots need to know of this game. No rule lives here, and no rule depends on it."""
