"""What Dogfight's table shows: the card, ground, pieces, history, overlays, log, key and contacts."""
