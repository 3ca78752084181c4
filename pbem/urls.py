from django.contrib import admin
from django.urls import include, path
from django.utils.functional import lazy

from pbem.club.current import the_club
from pbem.inbox.transport.webhooks import webhook
from pbem.ops.health import healthz
from pbem.ops.metrics import metrics
from pbem.ops.status.views import health, status_page
from pbem.ops.throttling import ThrottledSignIn

admin.site.site_header = admin.site.site_title = lazy(lambda: str(the_club()), str)()
admin.site.index_title = "Games, players and mail"
admin.site.login_form = ThrottledSignIn

urlpatterns = [
    path("healthz", healthz),
    path("health", health, name="health"),
    path("metrics", metrics),
    path("admin/status/", admin.site.admin_view(status_page), name="status"),
    path("admin/", admin.site.urls),
    path("anymail/<path:route>/", webhook),
    path("", include("pbem.web.urls")),
]

handler400 = "pbem.web.errors.bad_request"
handler404 = "pbem.web.errors.not_found"
handler500 = "pbem.web.errors.server_error"
