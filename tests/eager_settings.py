"""For a real site whose clean-up must not take ten minutes to come."""

from chinchon_site.settings import *  # noqa: F403
from chinchon_site.settings import CELERY_BEAT_SCHEDULE

CELERY_BEAT_SCHEDULE["clean-up"] |= {"schedule": 2, "options": {"expires": 2}}
