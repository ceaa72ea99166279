"""The company's records: frameworks, roles, people, the catalogue and what surrounds them."""

from rest_framework.routers import SimpleRouter


def register(router: SimpleRouter) -> None:
    from nextrung.api.records import jobs

    router.register("jobs", jobs.Jobs, "job")
