from django.urls import re_path

from nextrung.scim import discovery, views

app_name = "scim"

ONE = r"(?:/(?P<ident>[^/]+))?/?\Z"

urlpatterns = [
    re_path(r"^Users/?\Z", views.Users.as_view(), name="users"),
    re_path(r"^Users/(?P<ident>[^/]+)/?\Z", views.User.as_view(), name="user"),
    re_path(r"^ServiceProviderConfig/?\Z", views.Config.as_view(), name="config"),
    re_path(
        f"^ResourceTypes{ONE}", views.Described.as_view(resources=discovery.RESOURCE_TYPES), name="types"
    ),
    re_path(f"^Schemas{ONE}", views.Described.as_view(resources=discovery.SCHEMAS), name="schemas"),
    # Identity providers list groups while they connect. There are none.
    re_path(r"^Groups/?\Z", views.Described.as_view(resources=[]), name="groups"),
    re_path(r"^(?P<rest>[\s\S]*)\Z", views.Nowhere.as_view(), name="unknown"),
]
