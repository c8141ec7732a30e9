import io
import stat
import zipfile

import pytest

from collection.catalogue import plugins
from collection.catalogue.errors import CatalogueError
from collection.catalogue.loading import load_list
from collection.catalogue.models import Card
from tests.support.card_lists import ROWS, plugin_files, zipped

FILES = plugin_files(ROWS[:2])


@pytest.fixture
def refusal(db, tmp_path, settings):
    def load(data):
        (tmp_path / "plugin.zip").write_bytes(data)
        with pytest.raises(CatalogueError) as refused:
            load_list(tmp_path / "plugin.zip")
        assert not Card.objects.exists()
        assert not list(settings.MEDIA_ROOT.iterdir())
        return str(refused.value)

    return load


def with_member(name, **attributes):
    """A good plugin with one more file, which the zip's directory describes with these attributes."""
    buffer = io.BytesIO(zipped(FILES))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(name, b"x")
        for attribute, value in attributes.items():
            setattr(archive.infolist()[-1], attribute, value)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "/out.txt", "..\\out.txt", "C:/out.txt"])
def test_a_name_outside_the_folder_is_refused(name, refusal):
    assert "outside its folder" in refusal(with_member(name))


def test_a_link_is_refused(refusal):
    assert "outside its folder" in refusal(with_member("link", external_attr=stat.S_IFLNK << 16))


def test_a_zip_that_unpacks_to_just_past_the_limit_is_refused(refusal):
    room = plugins.MAX_UNPACKED_BYTES - sum(map(len, FILES.values()))
    assert "more than 400 MB" in refusal(with_member("large", file_size=room + 1))


def test_a_file_larger_than_the_zip_says_is_refused(refusal):
    assert "damaged" in refusal(with_member("liar", file_size=0))


def test_a_zip_just_past_the_size_limit_is_refused(db, tmp_path):
    with (tmp_path / "large.zip").open("wb") as file:
        file.write(zipped(FILES))
        file.truncate(plugins.MAX_ARCHIVE_BYTES + 1)
    with pytest.raises(CatalogueError, match="larger than 200 MB"):
        load_list(tmp_path / "large.zip")


def test_a_zip_with_one_file_too_many_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(plugins, "MAX_FILES", len(FILES))
    assert "holds more than" in refusal(with_member("extra"))


def test_zips_that_cannot_be_read_say_why(refusal):
    good = zipped(FILES, method=zipfile.ZIP_STORED)
    assert "cut off" in refusal(good[: len(good) // 2])
    assert "damaged at" in refusal(good.replace(b"Rin-chan", b"Ran-chan"))
    assert "password" in refusal(with_member("secret", flag_bits=1))
    assert "compression method" in refusal(zipped(FILES, method=zipfile.ZIP_BZIP2))
    assert "no carddata.txt" in refusal(zipped({"holiday.jpg": b"x"}))
