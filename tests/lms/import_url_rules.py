from core.models import Upload
from tests.access import HR, ONLY_PROVIDER, TEACHERS, Rule


def upload(users):
    return [Upload.objects.create(owner=users.hr, name="people.csv", purpose="people", content=b"id").pk]


RULES = {
    "imports": Rule(TEACHERS | ONLY_PROVIDER),
    "import_preview": Rule(HR, upload),
    "import_apply": Rule(HR, upload, "post"),
    "import_discard": Rule(HR, upload, "post"),
    "export": Rule(HR, lambda users: ["people", "csv"]),
}
