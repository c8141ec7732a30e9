from collections.abc import Collection
from typing import Any

from django.apps import AppConfig

from companion.games.signals import last_score_wanted


class HistoryConfig(AppConfig):
    name = "companion.history"

    def ready(self) -> None:
        last_score_wanted.connect(_last_score)


def _last_score(owner: Any, player: str, cards: Collection[str], **sent: object) -> int | None:
    from companion.history.figures import score_to_beat

    return score_to_beat(owner, player, cards)
