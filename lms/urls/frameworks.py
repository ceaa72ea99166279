from django.urls import path

from lms.views import frameworks

urlpatterns = [
    path("frameworks/", frameworks.framework_list, name="frameworks"),
    path("frameworks/<int:pk>/", frameworks.framework_detail, name="framework"),
    path("frameworks/<int:pk>/export/<slug:format>/", frameworks.export, name="framework_export"),
]
