from django.db import migrations, models


def sort_into_lanes(apps, schema_editor):
    jobs = apps.get_model("jobs", "Job").objects.using(schema_editor.connection.alias)
    jobs.filter(quick=True).update(lane="quick")


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="job",
            name="lane",
            field=models.CharField(
                choices=[("urgent", "Urgent"), ("quick", "Quick"), ("long", "Long")], default="long", max_length=10
            ),
        ),
        migrations.RunPython(sort_into_lanes, migrations.RunPython.noop),
        migrations.RemoveField(model_name="job", name="quick"),
    ]
