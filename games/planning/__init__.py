"""The planning board: lines of supposed moves, the notepad, and the drawing of both. No game changes here."""
