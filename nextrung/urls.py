from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

admin.autodiscover()
admin.site.site_header = admin.site.site_title = "Nextrung administration"
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("core.urls")),
    path("", include("lms.urls")),
    path("", include("recommender.urls")),
    path("", include("competency_tree.urls")),
    path("", include("classes.urls")),
    path("accounts/", include("nextrung.accounts.urls")),
    path("tokens/", include("nextrung.api.pages")),
    path("api/", include("nextrung.api.urls")),
    path("xapi/", include("nextrung.xapi.urls")),
    path("scim/v2/", include("nextrung.scim.urls")),
    path("admin/", admin.site.urls),
]

handler500 = "core.middleware.fault_page"
