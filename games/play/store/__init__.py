"""Reading and writing a game's rows, and what is made from them: records, and cached debriefs."""
