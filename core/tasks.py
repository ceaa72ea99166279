from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from core import digest, jobs
from core.models import Job, Upload

KEEP_UPLOADS = timedelta(days=2)
KEEP_JOBS = timedelta(days=90)


@shared_task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def sweep_jobs() -> None:
    jobs.sweep()


@shared_task
def discard_old_rows() -> None:
    now = timezone.now()
    Upload.objects.filter(created_at__lt=now - KEEP_UPLOADS).only("pk").delete()
    Job.objects.filter(finished_at__lt=now - KEEP_JOBS).delete()
    call_command("clearsessions")


@shared_task
def send_digests() -> None:
    digest.send_due()
