from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_operations"),
    ]

    operations = [
        migrations.AddField(
            model_name="tenure",
            name="was_removed",
            field=models.BooleanField(default=False, help_text="By an admin, so only an admin can seat them again."),
        ),
    ]
