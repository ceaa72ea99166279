from django.urls import path

from recommender.finder import views as finder
from recommender.matrix import downloads, views

urlpatterns = [
    path("matrix/", views.matrix_page, name="matrix"),
    path("matrix/export/", downloads.download, name="matrix_export"),
    path("matrix/export/<int:pk>/", downloads.finished, name="matrix_exported"),
    path("finder/", finder.find_people, name="finder"),
    path("finder/rank/", finder.rank_by_hours, name="finder_rank"),
    path("finder/held-by-one/", finder.held_by_one, name="held_by_one"),
]
