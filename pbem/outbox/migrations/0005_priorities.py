from django.db import migrations, models
from django.utils import timezone


def rank_waiting_letters(apps, schema_editor):  # type: ignore[no-untyped-def]
    waiting = apps.get_model("outbox", "Letter").objects.filter(state="waiting")
    waiting.filter(models.Q(details__occasion__in=["turn", "reminder"]) | models.Q(composer="tables.digest")).update(
        priority=2
    )
    waiting.filter(
        ~models.Q(in_reply_to="") | models.Q(topic__startswith="alert:") | models.Q(topic__startswith="sign-in:")
    ).update(priority=1)
    waiting.filter(topic__startswith="stranger:").update(priority=4)
    waiting.filter(attempts=0, to="").update(due_at=timezone.now())  # the cap used to put them off


class Migration(migrations.Migration):
    dependencies = [
        ("outbox", "0004_causes_and_holds"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="capped_at",
            field=models.DateTimeField(blank=True, help_text="When the daily cap first held it back.", null=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="priority",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Answers, sign-in links and alerts"),
                    (2, "Turns and reminders"),
                    (3, "Other mail"),
                    (4, "Mail to strangers"),
                ],
                db_default=3,
                default=3,
            ),
        ),
        migrations.RunPython(rank_waiting_letters, migrations.RunPython.noop),
    ]
