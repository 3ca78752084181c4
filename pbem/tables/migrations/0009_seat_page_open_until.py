from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0008_submission_question"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="page_open_until",
            field=models.DateTimeField(blank=True, help_text="Its page counts as open until then.", null=True),
        ),
    ]
