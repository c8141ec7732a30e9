from typing import Any

from django.apps import AppConfig

from companion.games.signals import game_moved


class ComputersConfig(AppConfig):
    name = "companion.computers"

    def ready(self) -> None:
        game_moved.connect(_wake)


def _wake(position: Any, **sent: object) -> None:
    from companion.computers.tasks import wake

    wake(position)
