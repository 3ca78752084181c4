import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_season_end_set_at"),
    ]

    operations = [
        migrations.CreateModel(
            name="Nudge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.RemoveField(
            model_name="season",
            name="results_seen",
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(condition=models.Q(("state", "running")), fields=["ends_at"], name="seasons_to_end"),
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(condition=models.Q(("state", "running")), fields=["warn_at"], name="seasons_to_warn"),
        ),
        migrations.AddField(
            model_name="nudge",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="nudges", to="leagues.season"
            ),
        ),
    ]
