from datetime import timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from collection.jobs import queue, worker
from collection.jobs.models import Job
from collection.members import member_of


def _own_job(request: HttpRequest, job_id: int) -> Job:
    return get_object_or_404(queue.jobs_of(member_of(request)), pk=job_id)


@require_safe
def job_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(queue.jobs_of(member_of(request)), 30).get_page(request.GET.get("page"))
    return render(request, "jobs/list.html", {"page": page})


@require_safe
def job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    if job.state == Job.State.DONE and job.next_url:
        return redirect(job.next_url)
    return render(request, "jobs/job.html", {"job": job})


@require_safe
def progress(request: HttpRequest, job_id: int) -> HttpResponse:
    """What the progress bar polls. Once the job is over, the page that holds the bar is loaded again."""
    job = _own_job(request, job_id)
    if job.is_over:
        return HttpResponseClientRefresh()
    overdue = job.state == Job.State.WAITING and timezone.now() - job.due > timedelta(seconds=10)
    unattended = overdue and not worker.is_running()
    return render(request, "jobs/standing.html", {"job": job, "unattended": unattended})


@require_POST
def retry(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    queue.retry(job)
    return redirect(job)
