"""The pages of profiles: `own` for the visitor's own settings, and `others` for other players."""
