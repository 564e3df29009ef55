"""What a visitor does on the pages for accounts."""

from django.test import Client

from tests.people import PASSWORD

NEW_PASSWORD = "a new tailwind"


def sign_up(client, name="Amber Kite", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def sign_in(client, login, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def reset_password(link):
    client = Client()
    form = client.get(link)["Location"]
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    return client


def account_of(client):
    """The name of the account that this browser is signed in to, or nothing."""
    return client.get("/settings").wsgi_request.user.username
