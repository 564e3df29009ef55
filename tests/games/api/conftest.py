import pytest

from games.players.models import issue_token


@pytest.fixture
def call(client):
    """Calls a route as a player, with a token, or as nobody. With a body it posts."""

    def call(who, path, body=None):
        token = who if isinstance(who, str | None) else issue_token(who)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if body is None:
            return client.get(f"/api{path}", headers=headers)
        return client.post(f"/api{path}", body, content_type="application/json", headers=headers)

    return call
