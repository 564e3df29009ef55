from django.db import migrations


class Migration(migrations.Migration):
    # PostgreSQL cannot change a table in the transaction that changed its foreign keys.
    dependencies = [("play", "0006_find_who_declined")]

    operations = [migrations.RemoveField(model_name="invitation", name="declined_by")]
