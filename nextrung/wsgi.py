import os

from django.core.wsgi import get_wsgi_application

from nextrung.installation import prepare_service

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nextrung.settings")

application = get_wsgi_application()
prepare_service()
