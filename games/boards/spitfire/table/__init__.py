"""What Spitfire's table shows: the card, ground, pieces, tags, key, overlays, log, animation and contacts."""
