"""The rules of Phil Sabin's Jet Duel, with a file for each topic, such as turning or gunfire.

`sequence` runs the game. A jet's activation is `flying` and then `firing`, which call on the other rules.
`book` is the rulebook's solitaire system, and the jets that it flies are said to have AI pilots.
"""
