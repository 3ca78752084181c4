import django.utils.timezone
from django.db import migrations, models

import pbem.members.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0006_own_time_zones"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClubInvitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.EmailField(max_length=254, unique=True)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("token", models.CharField(default=pbem.members.models._invitation_token, max_length=40, unique=True)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_declined", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "invitation",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("players.player",),
        ),
    ]
