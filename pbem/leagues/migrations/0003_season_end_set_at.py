from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="end_set_at",
            field=models.DateTimeField(blank=True, help_text="The end allows for outages before this.", null=True),
        ),
    ]
