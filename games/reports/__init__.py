"""After-action reports on finished games: their notes and replies, who may read them, and their drafts."""
