"""Django finds the workshop's commands in here."""
