"""What photos do when something happens elsewhere. The work loads on first use, since Celery is slow to import."""

from django.db.models import Sum
from django.dispatch import receiver

from collection.catalogue.signals import faces_changed
from collection.holdings.copies import ChangeRefused
from collection.holdings.models import Change
from collection.holdings.signals import redoing
from collection.members import Member
from collection.photos.models import CHANGE_SOURCE, Sighting


@receiver(faces_changed)
def learn_new_faces(member: Member, **_: object) -> None:
    from collection.photos.learning import prepare_after_loading

    prepare_after_loading(member)


@receiver(redoing)
def refuse_a_photo_added_again(change: Change, **_: object) -> None:
    """A sighting names the latest change that added it, so a change that has lost any would add those cards twice."""
    if change.source != CHANGE_SOURCE:
        return
    added = change.entries.filter(copies__gt=0).aggregate(copies=Sum("copies"))["copies"]
    if Sighting.objects.filter(change=change).count() != added:
        raise ChangeRefused("That photo has since been added again, changed or deleted. Add its cards from Photos.")
