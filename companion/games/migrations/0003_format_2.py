import json

from django.db import migrations, models


def move_exact_deals(apps, schema_editor):
    """The order of the piles now belongs to the game itself. Its log is left as it is."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    for game in games.filter(deal__contains='"piles"').iterator():
        deal, opening = json.loads(game.deal), json.loads(game.opening)
        if piles := deal.pop("piles", None):
            games.filter(pk=game.pk).update(deal=json.dumps(deal), opening=json.dumps(opening | {"stacks": piles}))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_rematches_and_notices")]

    operations = [
        migrations.AlterField("entry", "format", models.PositiveSmallIntegerField(default=2)),
        migrations.AlterField("snapshot", "format", models.PositiveSmallIntegerField(default=2)),
        migrations.RunPython(move_exact_deals, migrations.RunPython.noop),
    ]
