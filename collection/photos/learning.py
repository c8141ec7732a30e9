"""Building the recognition index ahead of the first photo."""

from collection.jobs import queue, worker
from collection.jobs.models import Job
from collection.members import Member
from collection.photos import gallery
from collection.photos.tasks import learn_faces


def prepare(member: Member, *, quick: bool = False) -> Job | None:
    """Bring the index up to date in the background, if it is not. Returns the job that does."""
    pictures = gallery.all_pictures()
    if not pictures or gallery.is_indexed(pictures):
        return None
    under_way = queue.jobs_of(member).filter(task=learn_faces.name, state__in=(Job.State.WAITING, Job.State.RUNNING))
    title = "Learning the cards’ faces"
    return under_way.first() or queue.start(learn_faces, member, title=title, next_url="/photos/", quick=quick)


def prepare_after_loading(member: Member) -> None:
    # With no site running, the first photo builds the index instead.
    if worker.is_running():
        prepare(member)
