from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("setups", "0002_parties_and_swaps")]

    operations = [
        migrations.AddField(model_name="setup", name="rated", field=models.JSONField(blank=True, null=True)),
        migrations.AddField(model_name="setup", name="day", field=models.DateField(blank=True, null=True)),
        migrations.AddConstraint(
            model_name="setup",
            constraint=models.UniqueConstraint(fields=("owner", "day"), name="one_setup_of_a_day"),
        ),
    ]
