"""The Celery application. Without REDIS_URL it has no broker, and the embedded worker calls its tasks."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Django's checks import every view, which a worker has no use for.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("animayhem")
app.conf.update(
    # Left unset, Celery would look for RabbitMQ on this machine.
    broker_url=settings.REDIS_URL or "memory://",
    # A request that starts a job must not hang on a Redis that is away.
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue="animayhem.long",
    task_ignore_result=True,
    # One job at a time, so that another worker can take the next.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)
app.set_default()
app.autodiscover_tasks()
