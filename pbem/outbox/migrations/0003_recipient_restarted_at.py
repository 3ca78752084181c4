from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("outbox", "0002_operations")]

    operations = [
        migrations.AddField(
            model_name="recipient",
            name="restarted_at",
            field=models.DateTimeField(blank=True, help_text="Its owner last asked for our mail.", null=True),
        ),
    ]
