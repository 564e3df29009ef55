"""The JSON API, which docs/api.md describes. It calls the same functions as the pages do."""
