"""The report that the computer drafts: finding the turning points of a game, and putting them into words."""
