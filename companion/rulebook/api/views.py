from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from companion.rulebook.book import MAX_QUERY, book

SEARCH = OpenApiParameter("q", str, description="Keeps only the rules and glossary entries that have all these words.")


class RuleOptionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="Its key in a game file's `options`.")
    title = serializers.CharField()
    text = serializers.CharField()


class RuleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="As in a refusal's `refused`.")
    title = serializers.CharField()
    text = serializers.CharField()
    rulings = serializers.ListField(child=serializers.CharField())
    options = RuleOptionSerializer(many=True)


class RuleChapterSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    rules = RuleSerializer(many=True)


class RulePresetSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    text = serializers.CharField()
    options = RuleOptionSerializer(many=True)


class RulebookSerializer(serializers.Serializer[Any]):
    credit = serializers.CharField()
    aim = serializers.CharField()
    presets = RulePresetSerializer(many=True, source="ways_to_play")
    chapters = RuleChapterSerializer(many=True)
    glossary = serializers.DictField(child=serializers.CharField(), help_text="The cards' words, with their meanings.")


class OpenView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]


class Reference(OpenView):
    @extend_schema(operation_id="rules_reference", responses=RulebookSerializer, parameters=[SEARCH])
    def get(self, request: Request) -> Response:
        """Every rule, with its rulings and options, the presets and the glossary. It needs no token."""
        found = RulebookSerializer(book().matching(request.query_params.get("q", "")[:MAX_QUERY])).data
        return Response({**found, "presets": RulePresetSerializer(book().ways_to_play, many=True).data})


class OneRule(OpenView):
    @extend_schema(responses=RuleSerializer)
    def get(self, request: Request, id: str) -> Response:
        """One rule, such as the one that a refusal names. It needs no token."""
        if rule := book().rules.get(id.upper()):
            return Response(RuleSerializer(rule).data)
        raise Http404("No rule has that id.")
