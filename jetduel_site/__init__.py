"""The Django project: what configures the whole site, such as its settings, routes and `jetduel` command."""
