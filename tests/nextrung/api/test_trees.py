from django.core.files.uploadedfile import SimpleUploadedFile

from lms.models import Framework
from tests.nextrung.api.calling import call, rows

OUTLINE = "Cook\n  Fry\n  Boil\nBake"


def test_a_list_becomes_a_draft_is_edited_and_published(teacher, hr):
    given = {"name": "Kitchen", "text": OUTLINE, "bloom_verbs": {"Fry": 3}}
    tree = call(teacher, "post", "trees/", given, status=202)
    assert (tree["job"]["state"], tree["bloom_verbs"]) == ("queued", {"fry": 3})
    assert [node["parent"] for node in tree["nodes"]] == [None, "c1", "c1", None]
    assert rows(hr, "trees/") == []

    at = f"trees/{tree['id']}"
    edit = {
        "version": tree["version"],
        "nodes": [*tree["nodes"], {"code": "n", "text": "Knead", "parent": "c4"}],
    }
    assert call(teacher, "put", f"{at}/nodes/", edit)["size"] == 5
    call(teacher, "put", f"{at}/nodes/", edit, status=412)
    call(teacher, "post", f"{at}/publish/", {"version": tree["version"]}, status=412)

    assert call(teacher, "get", f"{at}/publish/")["created"] == 5
    framework = Framework.objects.get(pk=call(teacher, "post", f"{at}/publish/")["framework"])
    assert framework.competences.get(name="Knead").parent.name == "Bake"


def test_a_cycle_is_refused(teacher):
    tree = call(teacher, "post", "trees/", {"text": OUTLINE}, status=202)
    tree["nodes"][0]["parent"] = "c2"
    call(teacher, "put", f"trees/{tree['id']}/nodes/", {"version": 1, "nodes": tree["nodes"]}, status=400)


def test_a_flat_file_gets_candidates_from_its_job(teacher, run_jobs):
    file = SimpleUploadedFile(
        "Python.txt", b"Write programs in Python\nWrite loops in Python\nTitrate an acid"
    )
    with run_jobs():
        made = call(teacher, "post", "trees/from-file/", {"file": file}, status=202, format="multipart")
    tree = call(teacher, "post", f"trees/{made['id']}/choose/", {"candidate": 0})
    assert (tree["name"], tree["job"]["state"]) == ("Python", "done")
    assert tree["candidates"][0]["parents"] == {node["code"]: node["parent"] for node in tree["nodes"]}
