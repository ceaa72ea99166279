from django.urls import include, path

from classes.views import about, board, directory, editing, roster

of_a_class = [
    path("", about.class_page, name="class"),
    path("edit/", editing.edit, name="edit_class"),
    path("calendar.ics", about.calendar, name="class_calendar"),
    path("way-in/", about.way_in, name="class_way_in"),
    path("join/", about.join, name="class_join"),
    path("leave/", about.leave, name="class_leave"),
    path("roster/", roster.roster, name="class_roster"),
    *(path(f"{name}/", roster.decide, {"decision": name}, name=f"class_{name}") for name in roster.DECISIONS),
    path("attendance/", roster.attendance, name="class_attendance"),
    path("attendance/take/", roster.take_attendance, name="class_take_attendance"),
    path("complete/", roster.complete, name="class_complete"),
    path("help/", board.board, name="class_help"),
    path("help/ask/", board.ask, name="help_ask"),
    path("help/<int:question>/offer/", board.offer, name="help_offer"),
    path("help/<int:question>/done/", board.done, name="help_done"),
    path("help/<int:question>/rate/<int:offer>/", board.rate, name="help_rate"),
]

urlpatterns = [
    path("classes/", directory.directory, name="classes"),
    path("classes/new/", editing.edit, name="new_class"),
    path("classes/ratings/", board.peer_ratings, name="peer_ratings"),
    path("classes/ratings/switch/", board.switch_peer_ratings, name="switch_peer_ratings"),
    path("classes/<int:pk>/", include(of_a_class)),
    path("lookup/topics/", editing.lookup_topics, {"courses": True}, name="lookup_topics"),
    path("lookup/skills/", editing.lookup_topics, {"courses": False}, name="lookup_skills"),
    path("lookup/learners/", roster.lookup_learners, name="lookup_learners"),
    path("", include("classes.suggestions.urls")),
    path("", include("classes.forming.urls")),
]
