"""The product's URLs, and the yardstick for pages: its base template with nothing in it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from nextrung import urls

PATH = "/bare/"


def bare(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


urlpatterns = [path("bare/", bare, name="bare"), *urls.urlpatterns]
