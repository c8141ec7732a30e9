import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0002_rematches_and_notices'),
        ('history', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='result',
            name='rematch',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.game'),
        ),
    ]
