"""Template tags with which other pages list reports."""
