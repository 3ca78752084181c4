from django.apps.registry import Apps
from django.db import migrations


def nudge_running_seasons(apps: Apps, _: object) -> None:
    """They may have a result that the sweep has not seen."""
    for season in apps.get_model("leagues", "Season").objects.filter(state="running"):
        season.nudges.create()


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_nudges")]

    operations = [migrations.RunPython(nudge_running_seasons, migrations.RunPython.noop)]
