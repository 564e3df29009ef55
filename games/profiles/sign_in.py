"""The site's adapter and forms for django-allauth. An account's username is its player's name.

Anyone can type in anyone's email address, so an unconfirmed address cannot reset a password, and does not
stop its real owner from signing up.
"""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import DefaultAccountAdapter
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.http import HttpRequest

from games.notices.mail import send_to_address
from games.play.refusals import Conflict
from games.players.labels import in_latin_letters
from games.players.limits import Limit, Pause, TooOften, address_of
from games.players.models import Player, account_named
from games.players.names import NameField
from games.profiles.passwords import account_opened_by, confirmed_owners

ADDRESS_LENGTH = 254
RESENDING = Pause(60, "confirmation mail for one account and email address")
CONFIRMATIONS = Limit(2, "confirmation mails to one email address", minutes=3)


def check_name_is_free(name: str, asker: Player | None = None) -> None:
    """Raise a ValidationError unless the asker, or a new account, can take this name."""
    namesakes = User.objects.filter(username__iexact=name).exclude(pk=(asker and asker.user_id) or 0)
    if account_named(name) not in (None, asker) or namesakes.exists():
        raise forms.ValidationError(f"Someone already has an account called “{name}”.")
    if (model := account_named(in_latin_letters(name))) not in (None, asker):
        raise forms.ValidationError(f"That looks just like “{model}”, which is someone else’s account.")
    if "@" in name:
        raise forms.ValidationError("An account’s name cannot hold an @, which marks an email address.")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        check_name_is_free(username)
        return username

    def clean_email(self, email: str) -> str:
        if len(email) > ADDRESS_LENGTH:
            raise forms.ValidationError(f"An email address can have at most {ADDRESS_LENGTH} characters.")
        return email

    def validate_unique_email(self, email: str) -> str:
        if confirmed_owners(email):
            raise forms.ValidationError(
                "An account has confirmed this address. If it is yours, sign in or reset its password."
            )
        return email

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        try:
            return account_opened_by(credentials["username"], credentials["password"], address_of(request))
        except TooOften as error:
            raise forms.ValidationError(f"Too many failed sign-ins. {error}") from error

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Send the link that confirms an address, and tell the visitor that it went, or why it did not."""
        address = emailconfirmation.email_address
        if not address.can_set_verified():
            messages.warning(request, f"No link was sent, since another account has confirmed {address}.")
            return
        try:
            RESENDING.spend(f"{address.user_id} {address}")
            CONFIRMATIONS.spend(address.email)
        except TooOften as error:
            wait = f"Try again in {error.retry_after} seconds."
            messages.warning(request, f"A link went to {address} a moment ago, so no other was sent. {wait}")
        else:
            super().send_confirmation_mail(request, emailconfirmation, signup)
            messages.info(request, f"We have sent a link to {address}. Open it to confirm the address.")

    def format_email_subject(self, subject: str) -> str:
        return subject

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": "Jet Duel", "domain": settings.PUBLIC_ORIGIN.partition("//")[2] or "this site"}
        message = self.render_mail(template_prefix, email, {**context, "email": email, "current_site": site})
        player = Player.objects.filter(user=context["user"]).first() if "user" in context else None
        send_to_address(email, message.subject, message.body, player)


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(widget=forms.TextInput({"autocomplete": "username"}))
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        if settings.SENDS_MAIL:
            self.fields[
                "email"
            ].help_text = "For turn reminders and a forgotten password. Nobody else sees it."
        else:
            self.fields["email"].widget = forms.HiddenInput()
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def save(self, request: HttpRequest) -> Any:
        try:
            return super().save(request)
        except IntegrityError as error:
            raise Conflict("Someone took that name a moment ago. Go back and choose another.") from error


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label="Name or email",
            max_length=ADDRESS_LENGTH,
            widget=forms.TextInput({"autocomplete": "username"}),
        )
        self.fields["password"].help_text = ""
        self.fields["password"].widget.attrs.pop("placeholder", None)


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        self.users = [user for user in confirmed_owners(email) if user.is_active]
        return email
