"""Filters with which play's pages offer hints and reviews."""
