import os
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.commands import runserver
from django.utils import autoreload

LOOPBACK, EVERYWHERE = ("127.0.0.1", "localhost"), ("0.0.0.0", "0")


class Command(runserver.Command):
    """Django's own server has no worker, and cannot send live updates."""

    help = "Runs `serve`, and starts it again whenever the code changes."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        if self.addr not in LOOPBACK + EVERYWHERE:
            raise CommandError("The site listens on 127.0.0.1, or on 0.0.0.0 for the home network.")
        super().run(**options)

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        try:
            call_command("serve", port=int(self.port), lan=self.addr in EVERYWHERE, no_browser=True)
        except CommandError as refusal:
            self.stderr.write(str(refusal))
            os._exit(1)  # The reloader runs this on a thread, where sys.exit would end that alone.
