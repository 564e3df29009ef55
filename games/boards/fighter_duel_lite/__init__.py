"""Fighter Duel Lite's presenter, with everything that the site shows of that game."""
