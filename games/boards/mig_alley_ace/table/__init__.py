"""What MiG Alley Ace's table shows: the card, ground, pieces, overlays, log, animation and contacts."""
