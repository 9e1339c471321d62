from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("shop", "0023_causes_of_results"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["change_set", "table"], name="changes_by_table"),
        ),
    ]
