from django.urls import include, path

from competency_tree.views import drafts, editor, publishing

urlpatterns = [
    path("trees/", drafts.tree_list, name="trees"),
    path("trees/new/", drafts.new_tree, name="new_tree"),
    path("trees/<int:pk>/", editor.edit_tree, name="tree"),
    path("trees/<int:pk>/save/", editor.save_tree, name="save_tree"),
    path("trees/<int:pk>/options/", drafts.tree_options, name="tree_options"),
    path("trees/<int:pk>/generate/", drafts.generate_tree, name="generate_tree"),
    path("trees/<int:pk>/choose/", drafts.choose_tree, name="choose_tree"),
    path("trees/<int:pk>/delete/", drafts.delete_tree, name="delete_tree"),
    path("trees/<int:pk>/publish/", publishing.publish_tree, name="publish_tree"),
    path("trees/<int:pk>/drawing/", publishing.tree_drawing, name="tree_drawing"),
    path("trees/<int:pk>/export/<slug:kind>/", publishing.export_tree, name="export_tree"),
    path("frameworks/<int:pk>/tree/", publishing.tree_from_framework, name="tree_from_framework"),
    path("", include("competency_tree.self_check.urls")),
]
