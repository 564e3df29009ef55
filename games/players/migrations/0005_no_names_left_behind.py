"""Removes two copies of players' names that deleting their data could not find."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename_merged_guests(apps: Any, schema_editor: object) -> None:
    departed = apps.get_model("players", "Player").objects.filter(departed=True)
    departed.update(name="Departed player", name_key="departed player")


def forget_what_was_typed_to_sign_in(apps: Any, schema_editor: object) -> None:
    store, sessions = SessionStore(), apps.get_model("sessions", "Session").objects
    for key, encoded in list(sessions.values_list("pk", "session_data")):
        data = store.decode(encoded)
        if records := data.get("account_authentication_methods"):
            for record in records:
                record.pop("username", None)
                record.pop("email", None)
            sessions.filter(pk=key).update(session_data=store.encode(data))


class Migration(migrations.Migration):
    dependencies = [("players", "0004_failed_address"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(rename_merged_guests, migrations.RunPython.noop),
        migrations.RunPython(forget_what_was_typed_to_sign_in, migrations.RunPython.noop),
    ]
