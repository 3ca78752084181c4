"""History is shown in the admin and never edited there, nor searched for its secrets."""

from django.http import HttpRequest

_FILTER_SUFFIXES = ("", "__exact", "__isnull", "__isempty")


class ListedFiltersOnly:
    """Django lets a list's URL filter on any column, so `?seed__startswith=` would spell a secret out."""

    linked_lookups: tuple[str, ...] = ()
    """Those that other pages link to, besides the list's own filters."""

    def lookup_allowed(self, lookup: str, value: object, request: HttpRequest | None = None) -> bool:
        fields = [item if isinstance(item, str) else item[0] for item in getattr(self, "list_filter", ())]
        return lookup in (*self.linked_lookups, *(field + suffix for field in fields for suffix in _FILTER_SUFFIXES))


class ReadOnly(ListedFiltersOnly):
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_repair_permission(self, request: HttpRequest) -> bool:
        """For actions that retry something."""
        return getattr(request.user, "is_superuser", False)
