"""The Django apps. A game itself is in `rules` and `games.boards`. docs/architecture.md maps the apps."""
