"""Goals: searches that are kept, with their progress."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from .. import goals
from ..models import MAX_NAME, Goal
from .base import ID, REFUSED, CollectionViewSet
from .serializers import Serializer


class GoalSerializer(Serializer):
    id = serializers.IntegerField(source="goal.pk", read_only=True)
    name = serializers.CharField(
        max_length=MAX_NAME, required=False, allow_blank=True, help_text="By default, it is made from the search."
    )
    query = serializers.CharField(allow_blank=True, help_text="A card search.")
    cards = serializers.IntegerField(read_only=True)
    owned = serializers.IntegerField(read_only=True, help_text="Different cards.")
    percent = serializers.IntegerField(read_only=True)
    missing = serializers.SerializerMethodField(help_text="The ids of the cards that you lack.")

    def get_missing(self, progress: goals.Progress) -> list[str]:
        return [card.id for card in progress.missing]


class GoalWantedSerializer(Serializer):
    added = serializers.IntegerField(help_text="Cards that were not on your want list before.")


class GoalViewSet(CollectionViewSet):
    serializer_class = GoalSerializer

    def list(self, request: Request) -> Response:
        """Your goals, the nearest to completion first."""
        return self.get_paginated_response(GoalSerializer(self.page(goals.goals_of(self.member)), many=True).data)

    @extend_schema(responses={201: GoalSerializer, 409: REFUSED})
    def create(self, request: Request) -> Response:
        """Keeps a search as a goal. A search that is kept already gives that goal."""
        return self._shown(goals.keep_goal(self.member, **self.given(GoalSerializer)), status.HTTP_201_CREATED)

    @extend_schema(parameters=[ID])
    def retrieve(self, request: Request, pk: str) -> Response:
        """One goal."""
        return self._shown(self.own(Goal))

    @extend_schema(parameters=[ID], responses={200: GoalSerializer, 409: REFUSED})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Renames a goal, or changes its search."""
        return self._shown(goals.edit_goal(self.own(Goal), **self.given(GoalSerializer, partial=True)))

    @extend_schema(parameters=[ID], responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Removes a goal. Your cards and wants stay."""
        self.own(Goal).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[ID], request=None, responses=GoalWantedSerializer)
    @action(detail=True, methods=["post"])
    def want(self, request: Request, pk: str) -> Response:
        """Puts one of each card that the goal lacks on your want list."""
        return Response({"added": goals.want_goal(self.own(Goal))})

    def _shown(self, goal: Goal, code: int = status.HTTP_200_OK) -> Response:
        return Response(GoalSerializer(goals.progress_of(self.member, goal)).data, code)
