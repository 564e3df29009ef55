"""The leagues' pages. Each view reads a request, calls one function that does the work, and answers."""
