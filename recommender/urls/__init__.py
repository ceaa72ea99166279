from recommender.urls import curation, finding, plans, proposals

urlpatterns = [*plans.urlpatterns, *finding.urlpatterns, *proposals.urlpatterns, *curation.urlpatterns]
