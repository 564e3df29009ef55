"""The pages of reports, and the routes that their scripts call."""
