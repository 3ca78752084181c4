from typing import Any

from django.db import migrations, models


def name_the_levels(apps: Any, _: object) -> None:
    tables = apps.get_model("lobby", "Table").objects
    for count in set(tables.values_list("computer_seats", flat=True)):
        tables.filter(computer_seats=count).update(computers=["bot"] * count)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_withdrawn_and_left")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="computers",
            field=models.JSONField(blank=True, default=list, help_text="The level of each computer player."),
        ),
        migrations.RunPython(name_the_levels, migrations.RunPython.noop),
    ]
