"""Jet Duel's presenter, with everything that the site shows of that game."""
