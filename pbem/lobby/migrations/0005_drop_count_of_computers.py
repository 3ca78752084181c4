from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_levels_of_computers")]

    operations = [migrations.RemoveField(model_name="table", name="computer_seats")]
