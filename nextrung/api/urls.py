from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from nextrung.api import classes, learning, reports, root, trees

app_name = "api"

router = SimpleRouter()
for feature in (learning, trees, classes, reports):
    feature.register(router)

urlpatterns = [
    path("v1/", root.Root.as_view(), name="root"),
    path("v1/schema/", root.schema, name="schema"),
    path("v1/docs/", root.docs, name="docs"),
    path("v1/", include("nextrung.api.records.urls")),
    path("v1/", include(router.urls)),
    re_path(r"^(?P<rest>[\s\S]*)\Z", root.unknown, name="unknown"),
]
