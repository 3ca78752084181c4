from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def keep_chosen_zones(apps: Apps, _: object) -> None:
    """UTC was the default, so it counts as chosen only where hours were set by it."""
    has_chosen = ~Q(time_zone="UTC") | Q(quiet_from__isnull=False) | Q(digest_hour__isnull=False)
    apps.get_model("players", "Player").objects.filter(has_chosen).update(has_own_time_zone=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0005_membership")]

    operations = [migrations.RunPython(keep_chosen_zones, migrations.RunPython.noop)]
