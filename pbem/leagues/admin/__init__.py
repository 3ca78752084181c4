"""The organiser's pages."""

from pbem.leagues.admin import league, season  # noqa: F401  (they register their admins)
