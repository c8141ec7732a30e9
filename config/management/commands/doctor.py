from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from collection.commands import SiteCommand
from config.doctor import examine


class Command(SiteCommand):
    help = "Checks the database, files, index, worker and Redis, and repairs what can be rebuilt."

    def handle(self, *args: Any, **options: Any) -> None:
        findings = list(examine())
        lines = [f"{finding.state:<9}{finding.subject}: {finding.text}" for finding in findings]
        self.answer([asdict(finding) for finding in findings], "\n".join(lines))
        if troubled := dict.fromkeys(finding.subject for finding in findings if finding.state == "problem"):
            raise CommandError(f"These need your attention: {', '.join(troubled)}.")
