"""The tokens in links that set a new password. Only allauth imports this, while its own forms are loading."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """A token also depends on which of the account's addresses are unconfirmed.

    allauth's own tokens can have been mailed to such an address, so they open no account that has one.
    """

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        value: str = super()._make_hash_value(user, timestamp)
        unconfirmed = EmailAddress.objects.filter(user=user, verified=False).order_by("email")
        return "?".join([value, *unconfirmed.values_list("email", flat=True)])
