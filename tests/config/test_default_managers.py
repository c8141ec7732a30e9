from django.apps import apps


def test_no_default_manager_hides_rows_from_dumpdata():
    assert [model._meta.label for model in apps.get_models() if model._default_manager.all().query.where] == []
