from typing import Any

from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from config.accounts.forms import check_own_password
from config.accounts.models import Invitation, Member, Token


class MemberSerializer(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="username", read_only=True)
    is_owner = serializers.BooleanField(source="is_superuser", read_only=True)

    class Meta:
        model = Member
        fields = read_only_fields = ("id", "name", "is_owner", "date_joined")


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields: tuple[str, ...] = ("id", "name", "created", "last_used")
        read_only_fields = ("last_used",)


class NewTokenSerializer(TokenSerializer):
    key = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = (*TokenSerializer.Meta.fields, "key")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    class Meta:
        model = Invitation
        fields = ("id", "note", "expires")
        read_only_fields = ("expires",)


class OneTimeLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(help_text="Works once, and is shown this once.")
    expires = serializers.DateTimeField()


class OwnPasswordSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(trim_whitespace=False, help_text="Your present password.")

    def validate_password(self, password: str) -> str:
        check_own_password(self.context["request"].user, password)
        return password


class NewPasswordSerializer(OwnPasswordSerializer):
    new_password = serializers.CharField(trim_whitespace=False, validators=[validate_password])
