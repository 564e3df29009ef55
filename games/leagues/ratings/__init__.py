"""Players' ratings, which follow every rated game between people, whether or not it is in a season."""
