from django.urls import path

from lms.views import imports

urlpatterns = [
    path("imports/", imports.start, name="imports"),
    path("imports/<int:pk>/", imports.preview, name="import_preview"),
    path("imports/<int:pk>/apply/", imports.apply, name="import_apply"),
    path("imports/<int:pk>/discard/", imports.discard, name="import_discard"),
    path("exports/<slug:kind>.<slug:extension>", imports.export, name="export"),
]
