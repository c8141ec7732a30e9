"""The owner's page of backups."""

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from collection.jobs import queue
from collection.jobs.models import Job
from collection.members import member_of
from companion.games import notices
from config.accounts.access import require_owner
from config.backups import kept, pool
from config.tasks import back_up_everything


def _latest_job(request: HttpRequest) -> Job | None:
    return queue.jobs_of(member_of(request)).filter(task=back_up_everything.name).first()


def start_backup(request: HttpRequest) -> Job:
    if (job := _latest_job(request)) and not job.is_over:
        return job
    return queue.start(back_up_everything, member_of(request), title="Making a backup", next_url=reverse("backups"))


def backup_list(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    if request.method == "POST":
        start_backup(request)
        return redirect("backups")
    context = {"backups": kept.backups(), "job": _latest_job(request), "folder": settings.BACKUP_DIR}
    return render(request, "site/backups.html", context)


@require_safe
def download(request: HttpRequest, name: str) -> StreamingHttpResponse:
    require_owner(request)
    if not (backup := kept.named(name)):
        raise Http404
    notices.backup_taken()
    filename = f"animayhem-{backup.name}"
    if backup.manifest and backup.manifest.pooled:
        headers = {"Content-Disposition": content_disposition_header(True, filename)}
        return StreamingHttpResponse(pool.with_its_files(backup.path), content_type="application/zip", headers=headers)
    return FileResponse(backup.path.open("rb"), as_attachment=True, filename=filename)
