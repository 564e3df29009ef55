"""Checking a password at sign-in, under limits that slow a guesser but let a whole classroom sign in."""

from django.contrib.auth.models import User
from django.db.models import Q

from games.players.limits import Limit, TooOften
from games.players.models import account_named

FAILURES = Limit(1, "failed sign-ins to one account", minutes=5)
SIGN_INS = Limit(40, "tries at signing in from one address", minutes=10)
MOST_CLAIMANTS = 3
"""How many accounts are tried, newest first, for one unconfirmed address. Each try costs a slow hash."""


def confirmed_owners(address: str) -> list[User]:
    """Return the account that has confirmed this email address, in a list that is empty if none has."""
    return list(User.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True))


def _accounts_for(login: str) -> list[User]:
    if (player := account_named(login)) and player.user:
        return [player.user]
    # An account from `createsuperuser` has no player until it first signs in.
    claims = Q(emailaddress__email=login.lower()) | Q(email=login.lower()) | Q(username__iexact=login)
    return confirmed_owners(login) or list(
        User.objects.filter(claims).distinct().order_by("-pk")[:MOST_CLAIMANTS]
    )


def account_opened_by(login: str, password: str, client: str) -> User | None:
    """Return the account with this name or email address and this password, if there is one.

    `client` is the visitor's network address. Raises `TooOften` if a rate limit prevented the check.
    """
    accounts, refusal = _accounts_for(login), None
    if not accounts:
        SIGN_INS.spend(client)
    for account in accounts:
        # The key changes with the password, so a new password starts a new count of failures.
        # Each try counts as a failure until it succeeds, so that simultaneous guesses all count.
        guessed = f"{account.pk}-{account.get_session_auth_hash()[:12]}"
        try:
            FAILURES.spend(guessed)
            SIGN_INS.spend(client)
        except TooOften as error:
            refusal = error
        else:
            if not account.check_password(password):
                continue
            FAILURES.refund(guessed)
            return account
        FAILURES.refund(guessed)
    if refusal:
        raise refusal
    return None
