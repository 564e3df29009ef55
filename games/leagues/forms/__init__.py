"""The forms of the leagues' pages. They check what was typed, and store nothing."""
