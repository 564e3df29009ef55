"""Over-long text and NUL characters get an ordinary refusal from every field of these pages."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from games.players.models import account_named
from games.players.recovery import recovery_path
from tests.games.profiles.visiting import sign_in
from tests.people import PASSWORD, give_account

BAD = {
    "long": "x" * 51_000,
    "many words": "x " * 2000,
    "long address": f"{'x' * 60}@{'.'.join(['y' * 60] * 4)}.org",
    "nul": "a\0b",
    "nul address": "a\0b@example.org",
}
bad_text = pytest.mark.parametrize("text", BAD.values(), ids=BAD)


def test_a_sign_in_name_of_51000_characters_is_refused(db, client):
    assert "at most 254 characters" in sign_in(client, "x" * 51_000).text


def test_a_long_run_of_accents_is_never_normalised(db, monkeypatch):
    monkeypatch.delattr("games.players.models.name_key")
    assert account_named("a" + "\u0301\u0316" * 100_000) is None


@bad_text
def test_no_field_of_an_accounts_forms_fails(duel, player, opponent, client_of, smtp, settings, text):
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    give_account(opponent)
    resetting = Client()
    new_password = {"password1": "a new tailwind", "password2": "differs"}
    signed_in = client_of(give_account(player))
    forms = [
        (None, "/accounts/login/", {"login": player.name, "password": PASSWORD, "next": "/"}),
        (None, "/accounts/signup/", {"username": "Bea", "email": "", "password1": "password", "next": "/"}),
        (None, "/accounts/signup/", {"username": "Cy", "password1": PASSWORD, "email": "?"}),
        (None, "/accounts/password/reset/", {"email": ""}),
        (resetting, resetting.get(recovery_path(opponent))["Location"], new_password),
        (signed_in, "/accounts/password/change/", {"oldpassword": PASSWORD, **new_password}),
        (signed_in, "/accounts/reauthenticate/", {"password": ""}),
        *(
            (signed_in, "/accounts/email/", {f"action_{each}": "", "email": ""})
            for each in ("add", "send", "remove")
        ),
        (signed_in, "/settings", {"name": player.name, "time_zone": ""}),
        (signed_in, "/settings/tokens", {"label": ""}),
        (signed_in, "/settings/delete", {"password": ""}),
        (signed_in, "/settings/mail-notice", {"next": ""}),
        (signed_in, f"/players/{opponent.pk}/report", {"complaint": ""}),
        (signed_in, f"/players/{opponent.pk}/relation", {"kind": ""}),
        (signed_in, f"/games/{duel.id}/chat", {"room": "players", "text": "Hello"}),
    ]
    for client, path, fields in forms:
        for field in fields:
            assert (client or Client()).post(path, {**fields, field: text}).status_code < 500, (path, field)
    assert all(len(email) <= 254 for email in User.objects.values_list("email", flat=True))


@bad_text
def test_no_search_filter_or_address_of_the_admin_fails(duel, admin_client, text):
    for model, pages in admin.site._registry.items():
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        filters = [f"{each}__icontains" for each in pages.list_filter if isinstance(each, str)]
        for parameter in ("q", "p", "o", "id__exact", *filters):
            assert admin_client.get(path, {parameter: text}).status_code < 500, (path, parameter)
        assert admin_client.get(f"{path}{text[:1000]}/change/".replace("\0", "%00")).status_code < 500, path
        for action in pages.actions or ():
            assert admin_client.post(path, {"action": action, "_selected_action": text}).status_code < 500, (
                path
            )
    new_user = {"username": text, "password1": text, "password2": text}
    assert admin_client.post("/admin/auth/user/add/", new_user).status_code < 500
