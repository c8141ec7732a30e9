from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet, ViewSet

from collection.checking import checked
from collection.members import member_of
from config.accounts import invitations, my_data, tokens
from config.accounts.access import IsOwner, invited_members
from config.accounts.api import serializers
from config.accounts.models import Invitation, Member, Token
from config.accounts.views.own_account import export_own_data


class Me(ViewSet):
    @extend_schema(responses=serializers.MemberSerializer)
    def show(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(serializers.MemberSerializer(member_of(request)).data)

    @extend_schema(request=serializers.NewPasswordSerializer, responses={204: None})
    def password(self, request: Request) -> Response:
        """Changes your password, which signs your browsers out. Tokens go on working."""
        given = checked(serializers.NewPasswordSerializer, request.data, context={"request": request})
        member = member_of(request)
        member.set_password(given["new_password"])
        member.save(update_fields=["password"])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def export(self, request: Request) -> FileResponse:
        """All your rows and files, as a zip."""
        return export_own_data(request)

    @extend_schema(request=serializers.OwnPasswordSerializer, responses={204: None})
    def erase(self, request: Request) -> Response:
        """Deletes your account and all your data. The site's owner keeps an empty account."""
        checked(serializers.OwnPasswordSerializer, request.data, context={"request": request})
        my_data.erase(member_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Tokens(mixins.ListModelMixin, mixins.DestroyModelMixin, GenericViewSet[Token]):
    """Your API tokens. Deleting one revokes it."""

    queryset = Token.objects.none()
    serializer_class = serializers.TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return member_of(self.request).tokens.all()

    @extend_schema(responses={201: serializers.NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """Makes a token."""
        given = checked(self.serializer_class, request.data)
        token, key = tokens.issue(member_of(request), given["name"])
        return Response({**self.get_serializer(token).data, "key": key}, status=status.HTTP_201_CREATED)


class Invitations(mixins.ListModelMixin, mixins.DestroyModelMixin, GenericViewSet[Invitation]):
    """Invitations that have not been used. For the site's owner."""

    permission_classes = [IsOwner]
    serializer_class = serializers.InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.for_newcomers()

    @extend_schema(responses={201: serializers.OneTimeLinkSerializer})
    def create(self, request: Request) -> Response:
        """Makes a link that admits one new member."""
        given = checked(self.serializer_class, request.data)
        return _link(request, *invitations.invite(given.get("note", "")))


class Members(mixins.ListModelMixin, mixins.DestroyModelMixin, GenericViewSet[Member]):
    """The invited members. Deleting one deletes all their data. For the site's owner."""

    permission_classes = [IsOwner]
    serializer_class = serializers.MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return invited_members()

    def perform_destroy(self, instance: Member) -> None:
        my_data.erase(instance)

    @extend_schema(request=None, responses={201: serializers.OneTimeLinkSerializer})
    @action(detail=True, methods=["post"])
    def reset(self, request: Request, pk: str) -> Response:
        """Makes a link with which this member chooses a new password."""
        return _link(request, *invitations.invite(member=self.get_object()))


def _link(request: Request, invitation: Invitation, path: str) -> Response:
    link = {"link": invitations.address(path, request), "expires": invitation.expires}
    return Response(serializers.OneTimeLinkSerializer(link).data, status=status.HTTP_201_CREATED)
