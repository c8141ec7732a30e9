import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.card_lists import zipped


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet1.xml"])
def test_a_workbook_that_declares_an_entity_is_refused(api, small_list, part):
    def status(files):
        file = SimpleUploadedFile("cards.xlsx", zipped(files, top=""))
        return api.post("/api/v1/imports/", {"file": file}, format="multipart").status_code

    workbook = openpyxl.Workbook()
    for row in (["Name", "Quantity"], ["Paper Plum", 2]):
        workbook.active.append(row)
    workbook.save(saved := io.BytesIO())
    archive = zipfile.ZipFile(saved)
    files = {name: archive.read(name) for name in archive.namelist()}
    assert status(files) == 201
    assert status(files | {part: b'<!DOCTYPE d [<!ENTITY a "aa">]>' + files[part].split(b"?>")[-1]}) == 400
