"""Classes. No reply holds one person's rating of another, nor trust or reputation as a number."""

from rest_framework.routers import SimpleRouter


def register(router: SimpleRouter) -> None:
    from nextrung.api.classes import board, directory, forming, seats, suggestions
    from nextrung.api.frame.shapes import ID

    of_class = f"classes/(?P<class_id>{ID})"
    router.register("classes", directory.Classes, "class")
    router.register("classes", seats.OwnSeat, "class-seat")
    router.register("classes", suggestions.Suggestions, "class-suggested")
    router.register("classes", board.RatingsSwitch, "class-switch")
    router.register(f"{of_class}/memberships", seats.Memberships, "membership")
    router.register(f"{of_class}/attendance", seats.AttendanceSheets, "attendance")
    router.register(f"{of_class}/questions", board.Questions, "question")
    router.register("class-topics", forming.Topics, "class-topic")
    router.register(f"class-topics/(?P<topic_id>{ID})/placements", forming.Placements, "placement")
