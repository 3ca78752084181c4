from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_is_asked_first"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="wants_receipts",
            field=models.BooleanField(
                blank=True,
                help_text="For orders that were played as written. Unknown means the club's choice.",
                null=True,
            ),
        ),
    ]
