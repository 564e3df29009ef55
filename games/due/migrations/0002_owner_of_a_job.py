from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("due", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="owner",
            field=models.CharField(
                blank=True, help_text="Whose share of the work it comes out of.", max_length=80
            ),
        ),
    ]
