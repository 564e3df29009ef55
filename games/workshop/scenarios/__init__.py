"""Players' own scenarios: who may use them, their files, their forms and their altered aircraft."""
