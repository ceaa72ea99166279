"""What the server acknowledged, and whether the database bears it out."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any

from django.db.models import Count
from django.utils import timezone

from benchmarks.faults.stack import wait_for
from benchmarks.faults.visitor import Answer, Visitor
from competency_tree.models import Draft
from core.models import AuditEntry, Job, Upload
from lms.models import LearningObject, Person, Progress
from nextrung.demo import cast
from recommender.models.preferences import Rating
from recommender.summaries import job as replanning
from recommender.summaries import staleness

IMPORT_ROWS = 400
WRITERS = 8
VERBS = ("List", "Explain", "Apply", "Compare", "Design", "Evaluate")
SUBJECTS = ("sorting algorithms", "database indexes", "network protocols", "unit tests", "access controls")


def number_in(path: str) -> int:
    return int(path.strip("/").split("/")[1])


class Ledger:
    def __init__(self, url: str) -> None:
        self.url = url
        self.answers: list[Answer] = []
        self.hr, self.teacher = (
            Visitor(url, Person.objects.get(ident=ident), self.answers)
            for ident in (cast.HR_MANAGER, cast.TEACHER)
        )
        self.ratings: set[tuple[int, int, int]] = set()
        self.uploads: set[int] = set()
        self.batches: dict[str, int] = {}  # every file sent, with its rows
        self.imports: dict[str, int] = {}  # the acknowledged ones, with their jobs
        self.trees: set[int] = set()  # jobs
        self.violations: list[str] = []

    def start_import(self, rows: int = IMPORT_ROWS) -> int | None:
        batch = f"batch{len(self.batches)}"
        self.batches[batch] = rows
        if (uploaded := self.hr.upload_catalogue(batch, rows)).acknowledged:
            self.uploads.add(number_in(uploaded.location))
            if (applied := self.hr.post(f"{uploaded.location}apply/")).acknowledged:
                self.imports[batch] = number_in(applied.location)
        return self.imports.get(batch)

    def start_replanning(self) -> int | None:
        """One new course makes every plan stale."""
        if imported := self.start_import(rows=1):
            wait_for(Job.objects.filter(pk=imported, finished_at__isnull=False).exists, 30)
        job = Job.objects.filter(handler=replanning.HANDLER).first()
        return job.pk if job else None

    def start_tree(self) -> int | None:
        lines = (
            f"{verb} {subject} in project {len(self.trees)}" for verb, subject in product(VERBS, SUBJECTS)
        )
        answer = self.teacher.post("/trees/new/", {"text": "\n".join(lines), "method": "best"})
        if not answer.acknowledged:
            return None
        self.trees.add(number_in(answer.location))
        return number_in(answer.location)

    @contextmanager
    def small_writes(self) -> Iterator[None]:
        """Meanwhile employees rate courses, each pair once, so that every write can be looked up."""
        people = [Visitor(self.url, each, self.answers) for each in Person.objects.active()[:WRITERS]]
        courses = list(LearningObject.objects.filter(retired=False).values_list("pk", flat=True))
        pairs = list(product(courses, people))
        # Only what was completed can be rated.
        Progress.objects.filter(person__in=[each.person for each in people]).delete()
        completed = {"state": Progress.State.COMPLETED, "date": timezone.localdate()}
        Progress.objects.bulk_create(
            Progress(person=each.person, learning_object_id=course, **completed) for course, each in pairs
        )
        stop = threading.Event()

        def write() -> None:
            for course, visitor in pairs:
                if stop.wait(0.1):
                    return
                stars = 1 + course % 5
                if visitor.post(f"/find/objects/{course}/rate/", {"stars": stars}).acknowledged:
                    self.ratings.add((visitor.person.pk, course, stars))

        writer = threading.Thread(target=write)
        writer.start()
        try:
            yield
        finally:
            stop.set()
            writer.join()

    def check_imports_are_whole(self) -> set[str]:
        """Returns the batches that are stored."""
        stored = set()
        for batch, rows in self.batches.items():
            # One query, and so one snapshot.
            found = LearningObject.objects.filter(ident__startswith=f"{batch}-").aggregate(
                objects=Count("pk", distinct=True), marked=Count("marks")
            )
            if set(found.values()) == {rows}:
                stored.add(batch)
            elif any(found.values()):
                self.violations.append(f"{batch} of {rows} rows is half applied: {found}")
        return stored

    def check_recovery(self, patience: float) -> None:
        """With the faults over, every job ends, and new work is done without anybody's help."""

        def settle() -> bool:
            return bool(wait_for(lambda: not Job.objects.unfinished().exists(), patience, 0.3))

        if not settle():
            return
        fresh = [self.start_import() or 0, self.start_tree() or 0]
        if settle() and Job.objects.filter(pk__in=fresh, state=Job.State.DONE).count() < len(fresh):
            self.violations.append("a new import or tree was not done after the faults")
        if stale := staleness.stale(Person.objects.all()).count():
            self.violations.append(f"{stale} plans are still stale")

    def audit(self) -> dict[str, Any]:
        """Adds to `violations`, and returns the counts."""
        jobs, found = Job.objects.in_bulk(), self.violations
        ratings = set(Rating.objects.values_list("progress__person", "progress__learning_object", "stars"))
        lost = [
            *(f"rating {each}" for each in self.ratings - ratings),
            *(f"upload {pk}" for pk in self.uploads - set(Upload.objects.values_list("pk", flat=True))),
            *(f"job {pk}" for pk in {*self.imports.values(), *self.trees} - set(jobs)),
        ]
        done = {pk for pk, job in jobs.items() if job.state == Job.State.DONE}
        stored = self.check_imports_are_whole()
        for batch, pk in self.imports.items():
            logged = AuditEntry.objects.filter(verb="imported catalog", label=f"{batch}.csv").count()
            if pk in done and batch not in stored:
                lost.append(batch)
            elif logged != (batch in stored):
                found.append(f"{batch} is in the audit log {logged} times")
        for pk in self.trees:
            draft = Draft.objects.filter(job=pk).first()
            if draft is None or (pk in done and not draft.candidates):
                lost.append(f"the tree of job {pk}")
        found += [f"acknowledged and lost: {each}" for each in lost]
        for job in jobs.values():
            if not job.finished:
                found.append(f"job {job.pk} ({job}) is still {job.state}")
            elif job.pk not in done and (not job.error or "Something went wrong" in job.error):
                found.append(f"job {job.pk} ({job}) failed without naming a cause")
        statuses = Counter(answer.status for answer in self.answers)
        found += [f"{a.method} {a.path} gave a bare 500" for a in self.answers if a.status == 500]
        if not self.ratings:
            found.append("no small write was acknowledged, so nothing was tested")
        return {
            "answers by status (0: none)": dict(sorted(statuses.items())),
            "slowest answer, seconds": round(max(answer.seconds for answer in self.answers), 1),
            "acknowledged writes": len([*self.ratings, *self.uploads, *self.imports, *self.trees]),
            "  lost": len(lost),
            "imports sent": len(self.batches),
            "  stored whole": len(stored),
            "jobs": len(jobs),
            "  done": len(done),
            "  visibly failed": sum(job.state == Job.State.FAILED for job in jobs.values()),
            "  run more than once": sum(job.attempts > 1 for job in jobs.values()),
        }
