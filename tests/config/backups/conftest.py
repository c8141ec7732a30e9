import pytest

from collection.catalogue.models import Card


@pytest.fixture
def archive(command, owner, data_folder, tmp_path):
    """A backup of a small installation: the owner, a token, and one card with its scan."""
    command("token")
    (data_folder / "media" / "scans").mkdir()
    (data_folder / "media" / "scans" / "one.jpg").write_bytes(b"a scan" * 100)
    Card.objects.create(id="one", name="One", type="Item", scan="scans/one.jpg")
    command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"
