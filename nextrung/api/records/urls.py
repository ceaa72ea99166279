from django.urls import path
from rest_framework.routers import SimpleRouter

from nextrung.api.records import (
    activity,
    catalogue,
    company,
    files,
    frameworks,
    levels,
    me,
    offers,
    people,
    profiles,
    submissions,
)

router = SimpleRouter()
router.register("frameworks", frameworks.Frameworks, "framework")
router.register("competences", frameworks.Competences, "competence")
router.register("tags", frameworks.Tags, "tag")
router.register("profiles", profiles.Profiles, "profile")
router.register("people", people.People, "person")
router.register("levels", levels.Levels, "levels")
router.register("level-records", levels.LevelRecords, "level-record")
router.register("providers", catalogue.Providers, "provider")
router.register("provider-accounts", people.ProviderAccounts, "provider-account")
router.register("learning-objects", catalogue.LearningObjects, "learning-object")
router.register("courses", catalogue.Courses, "course")
router.register("offers", offers.Offers, "offer")
router.register("ecf", offers.Ecf, "ecf")
router.register("submissions", submissions.Submissions, "submission")
router.register("imports", files.Imports, "import")
router.register("exports", files.Exports, "export")
router.register("jobs", activity.Jobs, "job")
router.register("notices", activity.Notices, "notice")
router.register("audit-log", activity.AuditLog, "audit-entry")
router.register("exchange-rates", company.ExchangeRates, "exchange-rate")

urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path("me/personal-data/", me.MyData.as_view(), name="my-data"),
    path("settings/", company.Settings.as_view(), name="settings"),
    *router.urls,
]
