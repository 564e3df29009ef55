"""Players' own scenarios: who may use them, their files and their forms."""
