from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from pbem.club.current import the_club
from pbem.outbox.delivery import returned_letters, unreachable
from pbem.players import hosts
from pbem.players.addresses import MOST_ADDRESSES, add_address, use_address
from pbem.players.directory import MemberError, check_name
from pbem.players.models import Address, Player
from pbem.players.people import is_address
from pbem.readonly_admin import ListedFiltersOnly, ReadOnly


class AddressInline(ReadOnly, admin.TabularInline[Address, Player]):
    model = Address
    fields = ["email", "verified_at", "delivery"]
    readonly_fields = ["delivery"]

    def delivery(self, address: Address) -> str:
        trouble = unreachable().filter(email=address.email).first()
        if trouble:
            return trouble.problem or "Stopped by its owner."
        returned = returned_letters(address.email).last()
        return f"Mail comes back, and is being tried again: {returned.problem}" if returned else "Works."


class PlayerForm(forms.ModelForm[Player]):
    write_to = forms.CharField(
        label="Address", max_length=254, help_text="Where the player's mail goes. A new address counts as verified."
    )

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        return self.instance.email if field_name == "write_to" else super().get_initial_for_field(field, field_name)

    def clean_name(self) -> str:
        try:
            return check_name(self.instance, self.cleaned_data["name"])
        except MemberError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        if not (self.cleaned_data.get("is_superuser") and self.cleaned_data.get("is_staff")):
            try:
                hosts.check_may_step_down(self.instance)
            except MemberError as error:
                raise forms.ValidationError(str(error)) from None

    def clean_write_to(self) -> str:
        address: str = self.cleaned_data["write_to"].lower()
        if not is_address(address):
            raise forms.ValidationError(f"“{address}” is not a mail address.")
        owner = Player.objects.with_address(address)
        if owner and owner != self.instance:
            raise forms.ValidationError(f"This address belongs to {owner}.")
        if not owner and self.instance.pk and self.instance.addresses.count() >= MOST_ADDRESSES:
            raise forms.ValidationError(f"A player can have at most {MOST_ADDRESSES} addresses.")
        return address


@admin.register(Player)
class PlayerAdmin(ListedFiltersOnly, admin.ModelAdmin[Player]):
    """Only a superuser edits: whoever redirects a player's mail can play their seats."""

    form = PlayerForm
    list_display = ["name", "email", "is_staff", "joined_at"]
    list_filter = ["is_staff"]
    search_fields = ["name", "addresses__email"]
    inlines = [AddressInline]

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if self.has_change_permission(request):
            return ["name", "write_to", "is_staff", "is_superuser", "groups"]
        return ["name", "email", "joined_at"]

    def save_model(self, request: HttpRequest, obj: Player, form: PlayerForm, change: bool) -> None:
        address = form.cleaned_data["write_to"]
        if not change:
            obj.email, obj.time_zone = address, the_club().time_zone
            obj.set_unusable_password()
        obj.is_staff |= obj.is_superuser and "is_superuser" in form.changed_data  # or they could not get in
        obj.save()
        add_address(obj, address)
        use_address(obj, address)
        if "is_superuser" in form.changed_data:
            assert isinstance(request.user, Player)
            (hosts.tell_new_host if obj.is_superuser else hosts.tell_former_host)(obj, by=request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return getattr(request.user, "is_superuser", False)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
