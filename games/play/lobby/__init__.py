"""Starting, filling and finding games: line-ups, invitations, bids, rematches and lists of games."""
