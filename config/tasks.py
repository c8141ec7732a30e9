from collection.jobs.models import Job, JobFailed
from collection.jobs.tasks import job_task
from config.backups import kept
from config.backups.manifest import BackupRefused


@job_task
def back_up_everything(job: Job) -> dict[str, str]:
    try:
        path = kept.keep(kept.FULL, lambda done, total: job.report(done, total, "Packing scans"))
    except BackupRefused as refusal:
        raise JobFailed(str(refusal)) from None
    kept.prune(kept.FULL)
    return {"name": path.name}
