"""Keeping open pages up to date: the sockets, the updates that they carry, and how a push reaches them."""
