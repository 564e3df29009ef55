"""The computer's turns on the site, and the check that keeps its advice out of contests.

The pilots themselves are in `rules.pilots` and in each game's `ai` folder.
"""
