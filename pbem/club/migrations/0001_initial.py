from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="The sender of every mail, and the head of every page.", max_length=40
                    ),
                ),
                (
                    "welcome",
                    models.TextField(
                        blank=True,
                        help_text="On the front page, in invitations and in the help.",
                        max_length=2000,
                        verbose_name="welcome text",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="How to reach a person, such as “Ann, ann@example.org”. At the foot of every mail and page.",
                        max_length=100,
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC", help_text="For every member who has not chosen their own.", max_length=60
                    ),
                ),
                (
                    "chosen_gate",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("anyone", "Anyone: strangers may sign up"),
                            ("members", "Members, by inviting them to a game"),
                            ("hosts", "Only hosts and league organisers"),
                        ],
                        max_length=10,
                        verbose_name="who may bring in new people",
                    ),
                ),
                (
                    "is_members_only",
                    models.BooleanField(
                        default=False,
                        help_text="Games, leagues and records then need signing in. The links in players' own mails work as before.",
                        verbose_name="pages are for members only",
                    ),
                ),
            ],
            options={
                "verbose_name": "club settings",
                "verbose_name_plural": "club settings",
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")],
            },
        ),
    ]
