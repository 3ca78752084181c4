import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_wants_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_own_time_zone",
            field=models.BooleanField(db_default=False, default=False, help_text="Or it follows the club's."),
        ),
        migrations.AddField(
            model_name="player",
            name="is_listed",
            field=models.BooleanField(db_default=True, default=True, help_text="On the member list."),
        ),
        migrations.AddField(
            model_name="player",
            name="standing",
            field=models.CharField(
                choices=[("member", "Member"), ("suspended", "Suspended"), ("removed", "Removed")],
                db_default="member",
                default="member",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="standing_reason",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="player",
            name="suspended_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="wants_table_news",
            field=models.BooleanField(db_default=False, default=False, help_text="Is told of open tables."),
        ),
        migrations.CreateModel(
            name="BarredMailbox",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("until", models.DateTimeField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks_against",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="blocks", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "blocked"), name="one_row_per_block")],
            },
        ),
    ]
