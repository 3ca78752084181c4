from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="nudge_services",
            field=models.JSONField(blank=True, help_text="Empty until a host has chosen.", null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="sends_receipts",
            field=models.BooleanField(
                default=True,
                help_text="For orders that were played exactly as written, and for a seat in a new game. Without them the club needs about half the mail. Each member can choose otherwise.",
                verbose_name="send receipts",
            ),
        ),
    ]
