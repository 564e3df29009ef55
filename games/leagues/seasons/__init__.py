"""A season as a whole: its set-up, its entries, its progress from round to round, and what it shows."""
