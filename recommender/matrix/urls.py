from django.urls import path

from recommender.finder import views as finder
from recommender.matrix import views

urlpatterns = [
    path("matrix/", views.matrix_page, name="matrix"),
    path("matrix/export/", views.download, name="matrix_export"),
    path("finder/", finder.find_people, name="finder"),
    path("finder/rank/", finder.rank_by_hours, name="finder_rank"),
    path("finder/held-by-one/", finder.held_by_one, name="held_by_one"),
]
