"""What the table costs to work out, to send and to draw, beside an earlier commit."""
