"""Exporting and deleting one member's data, when every table holds rows of two members."""

import io
import json
import zipfile

from config import tables
from config.accounts import my_data
from config.accounts.models import Member
from tests.fixtures.members import browser_of, script_of
from tests.support.addresses import text_in
from tests.support.contents import contents, every_file, every_row
from tests.support.hostile import BENS, PRIVATE, SHOWN
from tests.support.installation import PASSWORD

# Every other table must be reached from a member through foreign keys that cascade.
OF_THE_SITE = {"catalogue_back", "catalogue_revision"}


def test_the_export_holds_a_members_rows_of_every_table_and_their_files_but_no_secret(furnished):
    sent = browser_of(furnished.ann).get("/settings/my-data/export/").getvalue()
    archive, text = zipfile.ZipFile(io.BytesIO(sent)), text_in(sent)
    listed = {name[5:-5] for name in archive.namelist() if name.startswith("data/")}
    assert listed == tables.tables().keys() - OF_THE_SITE - {"accounts_invitation"}
    [holding] = [row for row in json.loads(archive.read("data/holdings_holding.json")) if row["quantity"] == 5]
    assert (holding["price"], PRIVATE in holding["notes"]) == ("12.50", True)
    assert archive.read(f"media/{holding['front']}").startswith(b"\xff\xd8")
    for absent in (BENS, furnished.ann.password, furnished.ids["shared"], furnished.ids["join"]):
        assert absent not in text


def test_deleting_takes_every_row_and_file_of_that_member_and_none_of_anothers(furnished):
    def export_of(member):
        my_data.export(member, file := io.BytesIO())
        return text_in(file.getvalue())

    anns, bens_files, files = export_of(furnished.ann), my_data.files_of(furnished.ben), every_file()
    assert script_of(furnished.ben).post("/api/v1/me/erase/", {"password": PASSWORD}).status_code == 204
    assert BENS not in str(every_row())
    assert export_of(furnished.ann) == anns
    assert every_file().keys() == files.keys() - bens_files == tables.files_in_use()


def test_when_all_have_deleted_their_data_only_the_sites_own_is_left(furnished, data_folder):
    owner = browser_of(furnished.ann)
    owner.post(f"/settings/members/{furnished.ben.pk}/remove/")
    assert owner.post("/settings/my-data/", {"password": PASSWORD}, follow=True).status_code == 200
    left = {name for name, table in tables.tables().items() if tables.all_rows(table).exists()}
    assert left - OF_THE_SITE == {"accounts_member", "accounts_invitation", "catalogue_card"}
    assert SHOWN not in str(every_row())
    assert {name.split("/")[1] for name in every_file()} == {"shared", "backs"}
    assert Member.objects.get().is_superuser
    assert owner.get("/settings/members/").status_code == 200, "the owner keeps an empty account"


def test_nothing_is_deleted_without_the_password(signed_in, api):
    before = contents()["rows"]["accounts.Member"]
    assert "not your password" in signed_in.post("/settings/my-data/", {"password": "wrong"}).text
    assert api.post("/api/v1/me/erase/", {"password": "wrong"}).status_code == 400
    assert contents()["rows"]["accounts.Member"] == before


def test_deleting_takes_the_members_files_that_no_row_names(owner, other, data_folder):
    folders = [f"{kind}/{member.pk}" for member in (owner, other) for kind in ("holdings", "photos", "faces/members")]
    for folder in [*folders, f"photos/{owner.pk}/{other.pk}"]:
        (data_folder / "media" / folder).mkdir(parents=True, exist_ok=True)
        (data_folder / "media" / folder / "stray.jpg").touch()
    script_of(other).post("/api/v1/me/erase/", {"password": PASSWORD})
    assert set(every_file()) == {f"{folder}/stray.jpg" for folder in [*folders[:3], f"photos/{owner.pk}/{other.pk}"]}
