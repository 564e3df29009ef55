"""Checks that every reader of users' text takes time in proportion to what it is given."""
