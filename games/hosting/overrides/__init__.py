"""Subclasses that replace parts of daphne, Twisted and Django's ASGI handler.

They rely on those libraries' internals, so check them whenever one of the libraries is upgraded.
"""
