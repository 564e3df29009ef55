"""Template tags for the table, the set-up forms and the rules reference."""
