import io
import os

import pytest
from django.utils import timezone

from collection import shelf
from collection.jobs.models import Job
from collection.photos import indexing, snapshots, tickets
from collection.photos.models import Photo
from tests.support.card_photos import photo_of


def submit(owner, cards=("demo001",)):
    return shelf.submit_snapshot(owner, io.BytesIO(photo_of(cards)))


def test_a_hand_is_named_in_order_ahead_of_other_work_and_the_picture_is_not_kept(owner, other, few_cards, run_jobs):
    indexing.current_index()
    ticket = submit(owner, few_cards[:3])
    assert not shelf.snapshot(owner, ticket).done
    (job,) = run_jobs()
    result = shelf.snapshot(owner, ticket)
    assert [(spotted.card, spotted.sure) for spotted in result.cards] == [(card, True) for card in few_cards[:3]]
    assert (job.lane, tickets.picture_file(ticket).exists(), Photo.objects.count()) == ("urgent", False, 0)
    assert job.result is None
    assert shelf.snapshot(other, ticket) is None
    assert shelf.snapshot(owner, "\0") is None


def test_a_file_that_is_no_picture_is_refused(owner):
    with pytest.raises(shelf.PhotoRefused, match="not a JPEG"):
        shelf.submit_snapshot(owner, io.BytesIO(b"rubbish"))


@pytest.mark.slow
def test_only_so_many_may_wait(owner):
    for _ in range(snapshots.MAX_WAITING):
        submit(owner)
    with pytest.raises(shelf.PhotoRefused, match="12 photos are waiting"):
        submit(owner)


def test_an_old_snapshot_is_forgotten(owner):
    old = submit(owner)
    Job.objects.update(created=timezone.now() - snapshots.KEPT_FOR)
    os.utime(tickets.picture_file(old), (0, 0))
    assert shelf.snapshot(owner, old) is None
    submit(owner)
    assert (Job.objects.count(), tickets.picture_file(old).exists()) == (1, False)
