"""From a teacher's list of statements to a published framework."""

from rest_framework.routers import SimpleRouter


def register(router: SimpleRouter) -> None:
    from nextrung.api.trees import drafts

    router.register("trees", drafts.Trees, "tree")
