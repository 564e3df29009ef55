"""What Fighter Duel Lite's table shows: the card, ground, pieces, overlays, log, animation and contacts."""
