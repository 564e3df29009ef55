"""The rules of MiG Alley Ace, version 2, with a file for each chapter. Numbers in docstrings cite them."""
