from collections.abc import Iterator

from collection.catalogue import faces
from collection.catalogue.models import Card, Edit
from collection.findings import Finding
from rules.words import plural

SUBJECT = "Card pictures"


def check_up() -> Iterator[Finding]:
    stored = [faces.Face.of(row) for model in (Card, Edit) for row in model.objects.exclude(scan="")]
    lacking = [face for face in stored if not all(map(faces.is_stored, filter(None, face)))]
    lost = [face for face in lacking if not faces.remake_thumbnail(face)]
    if remade := len(lacking) - len(lost):
        yield Finding(SUBJECT, "repaired", f"Made {plural(remade, 'missing thumbnail')} again.")
    if lost:
        advice = "Load the list or the demo again for its scans, and upload your own again or restore a backup."
        yield Finding(SUBJECT, "problem", f"Missing or damaged: {plural(len(lost), 'scan')}. {advice}")
    if not lacking:
        yield Finding(SUBJECT, "ok", f"{plural(len(stored), 'scan')}, each with its thumbnail.")
