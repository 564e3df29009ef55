"""Clubs, the seasons that they play, and ratings. docs/organising.md defines the words used here.

`clubs/`, `seasons/`, `fixtures/` and `ratings/` read and change what `models/` stores, and `views/` and
`forms/` put that on pages. `formats/` works out pairings and standings, and is where a new format goes.
"""
