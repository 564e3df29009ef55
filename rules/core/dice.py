"""Dice are passed to the rules: scripted in tests, seeded in simulations, and committed on the site."""

import hashlib
import hmac
from random import Random
from typing import Protocol

Roll = tuple[int, int]
"""One roll is the number of sides, and the face that came up."""


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""


class ScriptMismatch(Exception):
    """The rules asked scripted dice for a roll that the script does not have."""


class ScriptedDice:
    def __init__(self, *faces: int) -> None:
        self.remaining = list(faces)

    def roll(self, sides: int) -> int:
        if not self.remaining:
            raise ScriptMismatch(f"a D{sides} is needed, but no rolls are left")
        face = self.remaining.pop(0)
        if not 1 <= face <= sides:
            raise ScriptMismatch(f"a D{sides} cannot show {face}")
        return face


class SeededDice:
    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int) -> int:
        # random() is the one method whose sequence Python keeps from version to version.
        return 1 + int(self._random() * sides)


class CommittedDice:
    """Dice that follow from a secret. Roll n, from 0, is 1 + HMAC-SHA256(secret, n) modulo the sides.

    The key is the secret's text and n is written in decimal, so anyone can check a roll with `openssl dgst
    -sha256 -hmac`.
    """

    def __init__(self, secret: str, rolled: int = 0) -> None:
        self._key = secret.encode()
        self.rolled = rolled

    def roll(self, sides: int) -> int:
        digest = hmac.digest(self._key, str(self.rolled).encode(), "sha256")
        self.rolled += 1
        return 1 + int.from_bytes(digest, "big") % sides


def commitment(secret: str) -> str:
    """Return the digest that is shown from the start, to prove afterwards that the secret never changed."""
    return hashlib.sha256(secret.encode()).hexdigest()


class NotedDice:
    """Wraps other dice, and keeps a note of every roll."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def roll(self, sides: int) -> int:
        face = self._dice.roll(sides)
        self.rolls.append((sides, face))
        return face
