from typing import Any

from collection.jobs.models import Job, JobFailed
from collection.jobs.tasks import job_task
from collection.refusals import Refused

from . import browsing, bulk, ledger
from .changes import Origin
from .scope import scope_of


@job_task
def change_many(job: Job, *, deed: str, demo: bool, details: dict[str, Any]) -> dict[str, int]:
    """Does one of `bulk.DEEDS`. The change names its job, so an attempt after it was made does nothing."""
    origin = Origin(f"job {job.pk}", lambda done, total: job.report(done, total, "Changing the copies"))
    change = browsing.history(job.owner).filter(source=origin.source, made__gte=job.created).first()
    if not change:
        ledger.discard_abandoned()
        try:
            change = bulk.DEEDS[deed](scope_of(job.owner, demo), origin, **details)
        except Refused as refusal:
            raise JobFailed(str(refusal)) from refusal
    return {"change": change.pk}
