"""The tokens in links that set a new password. Only allauth imports this, while its own forms are loading."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Makes reset tokens that also depend on which of the account's addresses are unconfirmed.

    allauth's own tokens may have been mailed to an unconfirmed address, so they must not open such accounts.
    """

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        value: str = super()._make_hash_value(user, timestamp)
        unconfirmed = EmailAddress.objects.filter(user=user, verified=False).order_by("email")
        return "?".join([value, *unconfirmed.values_list("email", flat=True)])
