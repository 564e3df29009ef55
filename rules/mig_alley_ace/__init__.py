"""The rules of MiG Alley Ace, version 2, with a file for each topic, such as speed or spotting.

`sequence` runs the game. A number in a docstring, such as 5.1, is a section of the rulebook.
"""
