"""A form field for a picture, which outlasts a refusal of its form.

A browser never fills a file field again, so the refused page carries the picture itself. Nothing is stored.
"""

import base64
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import format_html
from django.utils.safestring import SafeString
from PIL import Image

from collection.pictures import ACCEPT, PictureError, read_picture, to_jpeg

KEPT = (
    '<label class="check kept-picture"><input type="checkbox" name="{}-kept" value="{}" checked>'
    '<img class="thumb" src="data:image/jpeg;base64,{}" alt=""> Use the picture that you chose</label>{}'
)


class PictureInput(forms.FileInput):
    chosen: Image.Image | None = None

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if not (upload := super().value_from_datadict(data, files, name)) and (kept := data.get(f"{name}-kept")):
            with suppress(ValueError):
                return SimpleUploadedFile("picture.jpg", base64.b64decode(kept))
        return upload

    def render(self, name: str, *args: Any, **kwargs: Any) -> SafeString:
        field = super().render(name, *args, **kwargs)
        if not self.chosen:
            return field
        whole, small = to_jpeg(self.chosen, quality=92), to_jpeg(self.chosen, longest=160)
        return format_html(KEPT, name, base64.b64encode(whole).decode(), base64.b64encode(small).decode(), field)


class PictureField(forms.FileField):
    """Cleans to a decoded picture of at most `longest` pixels a side."""

    def __init__(self, *, longest: int, **options: Any) -> None:
        super().__init__(widget=PictureInput({"accept": ACCEPT}), **options)
        self.longest = longest

    def clean(self, data: Any, initial: Any = None) -> Image.Image | None:
        upload = super().clean(data)
        try:
            picture = read_picture(upload, longest=self.longest) if upload else None
        except PictureError as error:
            raise forms.ValidationError(str(error)) from error
        self.widget.chosen = picture
        return picture
