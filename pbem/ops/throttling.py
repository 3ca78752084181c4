"""The admin's sign-in takes few wrong passwords for an account, from however many machines they come."""

import logging
from datetime import timedelta
from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.crypto import salted_hmac

from pbem.ops.models import SignInAttempt
from pbem.text import write_duration

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 5
PERIOD = timedelta(minutes=15)


class ThrottledSignIn(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        address = self.cleaned_data.get("username", "").strip().lower()
        account = salted_hmac(__name__, address, algorithm="sha256").hexdigest()
        recent = SignInAttempt.objects.filter(account=account, at__gt=timezone.now() - PERIOD)
        attempt = SignInAttempt.objects.create(account=account)  # first, so that guesses sent together all count
        if recent.count() > MOST_ATTEMPTS:
            attempt.delete()
            logger.warning("A sign-in to the admin was throttled.", extra={"event": "admin.throttled"})
            raise ValidationError(
                f"There were too many wrong passwords for this address. Wait {write_duration(PERIOD)}, "
                "or sign in by mailed link on the site's front page.",
                code="throttled",
            )
        cleaned = super().clean()
        if self.get_user():
            recent.delete()
        return cleaned


def forget_old_attempts() -> None:
    SignInAttempt.objects.filter(at__lte=timezone.now() - PERIOD).delete()
