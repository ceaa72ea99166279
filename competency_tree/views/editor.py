import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from competency_tree import drafts
from competency_tree.lists import MAX_BYTES
from competency_tree.methods import BLOOM_LEVELS, BLOOM_VERBS, MAX_CHARACTERS, MAX_STATEMENTS
from competency_tree.views.drafts import own_draft
from competency_tree.views.publishing import DOWNLOADS
from core.access import Role, actor, allow
from core.errors import Refused
from lms.models.frameworks import MAX_LEVEL


@allow(Role.TEACHER)
@never_cache  # the back button must not bring back an older tree
def edit_tree(request: HttpRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    start = {
        "version": draft.version,
        "nodes": draft.nodes,
        "headings": draft.headings,
        "bloomLevels": BLOOM_LEVELS,
        "bloomVerbs": BLOOM_VERBS | draft.bloom_verbs,
        "maxStatements": MAX_STATEMENTS,
    }
    context = {
        "draft": draft,
        "start": start,
        "longest": MAX_CHARACTERS,
        "levels": range(1, MAX_LEVEL + 1),
        "formats": DOWNLOADS,
    }
    return render(request, "competency_tree/editor.html", context)


@allow(Role.TEACHER)
@require_POST
def save_tree(request: HttpRequest, pk: int) -> HttpResponse:
    stored = own_draft(request, pk)
    try:
        # Read as a stream: one edit may touch every node, which is more than a form may hold.
        edit = json.loads(request.read(MAX_BYTES))
    except (ValueError, RecursionError):
        edit = None
    try:
        match edit:
            case {"version": int(seen), "order": list(order), "changed": list(changed)} if all(
                isinstance(code, str) for code in order
            ):
                draft = drafts.save_edit(pk, order, changed, by=actor(request), seen=seen)
            case _:
                raise drafts.Unreadable
    except drafts.Outdated as refusal:
        return JsonResponse({"error": str(refusal), "current": stored.version}, status=409)
    except Refused as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return JsonResponse({"version": draft.version})
