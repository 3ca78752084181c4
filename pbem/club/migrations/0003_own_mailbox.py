from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0002_receipts_and_nudge_services"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="has_own_mailbox",
            field=models.BooleanField(
                default=False,
                help_text="Whatever else a member writes to it is then passed on to the hosts. Otherwise it is left there.",
                verbose_name="the mailbox is only for the club",
            ),
        ),
    ]
