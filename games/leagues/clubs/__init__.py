"""A club apart from its seasons: founding and closing it, its members, its roster and its log."""
