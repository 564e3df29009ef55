"""The rules of James F. Dunnigan's Spitfire, with a file for each chapter. Numbers in docstrings cite it."""
