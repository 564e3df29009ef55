"""A player's account, profile, settings and data, and the admin in which the host manages players."""
