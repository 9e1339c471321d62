"""A form that arrives twice is applied once, whichever workers the two reach."""

from time import monotonic, sleep

from django.contrib.auth.models import User

from shop.models import LastSubmission

_LONGEST_WAIT_SECONDS = 30
_LOOK_AGAIN_SECONDS = 0.1


class Repeated(Exception):
    """`led_to` is where the first one led. It is empty if that has not ended, or its worker died."""

    def __init__(self, led_to: str) -> None:
        self.led_to = led_to


def begin_submission(user: User, digest: str) -> None:
    """Raises Repeated if the person's last form was the same and had an effect. Waits to learn that."""
    LastSubmission.objects.bulk_create([LastSubmission(user=user)], ignore_conflicts=True)
    last = LastSubmission.objects.filter(user=user)
    deadline = monotonic() + _LONGEST_WAIT_SECONDS
    while not last.exclude(digest=digest).update(digest=digest, led_to=""):
        led_to = last.filter(digest=digest).values_list("led_to", flat=True).first() or ""
        if led_to or monotonic() > deadline:
            raise Repeated(led_to)
        sleep(_LOOK_AGAIN_SECONDS)


def end_submission(user: User, digest: str, led_to: str) -> None:
    """A form that led nowhere was refused or only previewed, and may be sent again."""
    LastSubmission.objects.filter(user=user, digest=digest).update(digest=digest if led_to else "", led_to=led_to)
