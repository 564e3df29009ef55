"""The rules of Phil Sabin's Jet Duel, with a file for each chapter of the rulebook."""
