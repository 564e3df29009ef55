"""The site's password hasher, which limits how many passwords are hashed at once."""

import os
from threading import Semaphore

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

_CORES = Semaphore(os.cpu_count() or 1)


class QueueingHasher(PBKDF2PasswordHasher):
    """Django's password hasher, limited to a few hashes at once so that a crowd signing in delays no move."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            # This hands the connection back to the pool, which is smaller than the queue can be.
            connection.close()
        with _CORES:
            return super().encode(password, salt, iterations)
