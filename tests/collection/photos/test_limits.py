"""The limits in docs/photos.md that no other test goes past."""

from PIL import Image

from tests.support.card_photos import file_of


def test_a_photo_is_kept_at_no_more_than_4096_pixels_a_side(read_photo):
    widths = [read_photo(file_of(Image.new("RGB", (width, 400), "tan")))["width"] for width in (4096, 4097)]
    assert widths == [4096, 4096]
