import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application

from pbem.ops.safety import refuse_unsafe_start

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbem.settings")

try:
    application = get_wsgi_application()
    refuse_unsafe_start()
except ImproperlyConfigured as error:
    print(f"pbem: {error}", file=sys.stderr)
    sys.exit(3)  # at which gunicorn gives up, where it would otherwise start the worker again for ever
