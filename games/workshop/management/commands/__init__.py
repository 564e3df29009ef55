"""The workshop's commands, one to a file."""
