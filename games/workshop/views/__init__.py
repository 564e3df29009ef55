"""The workshop's pages. `pages` holds what several of them share."""
