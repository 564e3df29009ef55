"""What Dogfight's table shows: the card, ground, pieces, overlays, log, animation and contacts."""
