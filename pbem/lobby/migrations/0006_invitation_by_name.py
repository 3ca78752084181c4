from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0005_drop_count_of_computers"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="called",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="If the guest was invited by name.", max_length=40
            ),
        ),
    ]
