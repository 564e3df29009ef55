"""The template tags of flight school."""
