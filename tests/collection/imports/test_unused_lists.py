from datetime import timedelta

from django.utils import timezone

from collection.imports import uploads
from collection.imports.models import Import


def test_a_list_that_was_never_imported_is_dropped_after_thirty_days(owner, awkward_list):
    old, recent = (uploads.receive(owner, "", b"%d Plum" % copies) for copies in (1, 2))
    for upload, hours in [(old, 1), (recent, -1)]:
        Import.objects.filter(pk=upload.pk).update(made=timezone.now() - timedelta(days=30, hours=hours))
    new = uploads.receive(owner, "", b"3 Plum")
    assert set(Import.objects.all()) == {recent, new}
