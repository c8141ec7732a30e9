"""Text that would do harm as markup, a formula or a header, marked with whose it is."""

import json

# A player's name has room for this, a mark and a few letters.
HOSTILE = "=\"'></script><x-y>&lt;é"
PRIVATE, SHOWN, BENS = "Qzprv", "Qzshw", "Qzben"


def marked(mark):
    return lambda text: f"{HOSTILE}{mark} {text}"[:40].strip()


def furnish_both():
    """Fills an installation for ann and ben, and keeps the ids of their belongings in its data folder."""
    from django.conf import settings

    from config.accounts.models import Member
    from config.backups import kept
    from tests.support.belongings import furnish, furnish_site

    ann, ben = Member.objects.order_by("pk")
    ids = furnish(ann, marked(PRIVATE), marked(SHOWN)) | furnish_site(marked(PRIVATE)) | {"members": ben.pk}
    furnish(ben, marked(BENS), marked(BENS))
    ids["backups"] = kept.keep(kept.FULL).name
    (settings.DATA_DIR / "test-ids.json").write_text(json.dumps(ids))
