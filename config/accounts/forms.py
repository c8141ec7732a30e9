from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError

from collection.throttle.limits import Limit, address_of
from config.accounts.models import Member

BY_ADDRESS = Limit("sign-in from", most=10, minutes=15)
# Higher, so that one stranger cannot lock a member out.
BY_NAME = Limit("sign-in as", most=50, minutes=15)
PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        "invalid_login": "That name and password do not match.",
        "inactive": "This account is closed.",
        "throttled": f"Too many wrong tries. Wait {BY_ADDRESS.minutes} minutes, then try again.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = "Name"

    def clean_username(self) -> str:
        # Phones capitalise the first letter of whatever is typed.
        typed: str = self.cleaned_data["username"]
        return Member.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        if self.errors:
            return self.cleaned_data
        address, name = address_of(self.request), self.cleaned_data["username"].casefold()
        if not (BY_ADDRESS.allow(address) and BY_NAME.allow(name)):
            raise ValidationError(self.error_messages["throttled"], code="throttled")
        cleaned = super().clean()
        BY_ADDRESS.forgive(address)
        BY_NAME.forgive(name)
        return cleaned


class NameAndPasswordForm(forms.ModelForm):  # type: ignore[type-arg]
    """What an invitation asks for."""

    password = forms.CharField(
        strip=False, help_text=PASSWORD_HELP, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    class Meta:
        model = Member
        fields = ["username"]
        labels = {"username": "Your name"}
        help_texts = {"username": "You sign in with it. One word, such as ann or ann.lee."}
        field_classes = {"username": auth_forms.UsernameField}
        error_messages = {"username": {"invalid": "Use letters, digits and . _ - @ + only, with no spaces."}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["username"].widget.attrs["autofocus"] = True

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Member.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise ValidationError("Another member has that name.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        self.instance.set_password(password)
        return password


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["old_password"].label = "Present password"
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        check_own_password(self.user, self.cleaned_data["old_password"])
        return str(self.cleaned_data["old_password"])


def check_own_password(member: Any, password: str) -> None:
    """Asks a signed-in member to prove who they are, within the same limit as signing in."""
    if not BY_NAME.allow(member.username.casefold()):
        raise ValidationError(SignInForm.error_messages["throttled"])
    if not member.check_password(password):
        raise ValidationError("That is not your password.")
    BY_NAME.forgive(member.username.casefold())


class EraseForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        label_suffix="",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        self.member = member

    def clean_password(self) -> None:
        check_own_password(self.member, self.cleaned_data["password"])
