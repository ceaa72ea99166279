from recommender.agenda import urls as agenda
from recommender.matrix import urls as matrix
from recommender.urls import approvals, budget, curation, finding, plans, proposals, team

urlpatterns = [
    *plans.urlpatterns,
    *agenda.urlpatterns,
    *team.urlpatterns,
    *approvals.urlpatterns,
    *budget.urlpatterns,
    *finding.urlpatterns,
    *proposals.urlpatterns,
    *curation.urlpatterns,
    *matrix.urlpatterns,
]
