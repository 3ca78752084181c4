"""The hosts' pages."""

from pbem.members.admin import invitations, members  # noqa: F401  (they register their admins)
