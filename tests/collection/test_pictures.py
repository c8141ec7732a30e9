import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps

from collection import pictures
from collection.pictures import PictureError, read_picture, read_with_size, to_jpeg
from tests.support.card_lists import picture

ORIENTATION, GPS = 0x0112, 0x8825


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def middle(image):
    return pytest.approx(image.getpixel((image.width // 2, image.height // 2)), abs=6)


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_picture_is_judged_by_its_content_and_not_its_name(kind, tmp_path):
    (tmp_path / "notes.txt").write_bytes(picture((200, 40, 40), (30, 20), kind))
    image = read_picture(tmp_path / "notes.txt")
    assert (image.mode, image.size, middle(image)) == ("RGB", (30, 20), (200, 40, 40))


@pytest.mark.parametrize("data", [picture(kind="GIF"), picture(kind="BMP"), b"<svg xmlns='x'/>", b"%PDF-1.7"])
def test_other_formats_are_refused(data):
    with pytest.raises(PictureError, match="not a JPEG, PNG, WebP, TIFF or HEIC"):
        read_picture(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_picture_is_turned_upright_and_its_full_size_is_given_upright(kind):
    sideways = Image.new("RGB", (400, 200), "blue")
    sideways.paste("red", (0, 0, 200, 200))
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image, size = read_with_size(saved(sideways, kind, exif=exif), longest=100)
    assert (image.size, size) == ((50, 100), (200, 400))
    assert image.getpixel((25, 10)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "TIFF", (255, 0, 0)),
        (Image.new("L", (8, 8), 90), "JPEG", (90, 90, 90)),
        (Image.new("1", (8, 8), 1), "TIFF", (255, 255, 255)),
        (Image.fromarray(np.full((8, 8), 0x4000, np.uint16)), "PNG", (64, 64, 64)),
        (Image.fromarray(np.full((8, 8), 0x4000, np.uint16)), "TIFF", (64, 64, 64)),
        (Image.fromarray(np.full((8, 8), 0x4000, ">u2")), "TIFF", (64, 64, 64)),
        (Image.fromarray(np.full((8, 8), 0x0400, np.uint16)), "TIFF", (64, 64, 64)),
        (Image.new("F", (8, 8), 0.5), "TIFF", (127, 127, 127)),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("LA", (8, 8), (0, 128)), "PNG", (127, 127, 127)),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)).convert("P"), "PNG", (255, 255, 255)),
    ],
)
def test_every_colour_mode_comes_out_as_it_looks(image, kind, colour):
    assert middle(read_picture(saved(image, kind))) == colour


def test_a_phones_heic_is_read_upright_and_refused_when_cut_off():
    data = Path(__file__).with_name("sideways.heic").read_bytes()  # Red beside blue, to be turned clockwise.
    image, size = read_with_size(data)
    assert (image.size, size) == ((64, 128), (64, 128))
    assert image.getpixel((32, 20)) == pytest.approx((255, 0, 0), abs=12)
    with pytest.raises(PictureError, match="damaged"):
        read_picture(data[:-40])


def test_what_is_written_carries_no_metadata():
    exif = Image.Exif()
    exif.get_ifd(GPS)[1] = "N"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    tagged = picture(exif=exif, comment=b"my street", icc_profile=profile, xmp=b"<my street>")
    for image in (read_picture(tagged), Image.open(io.BytesIO(tagged))):
        assert [marker for marker, _ in Image.open(io.BytesIO(to_jpeg(image))).applist] == ["APP0"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_cut_off_picture_is_refused(kind):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), kind)
    with pytest.raises(PictureError, match="damaged"):
        read_picture(data[: len(data) // 2], longest=50)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIC"])
def test_a_large_picture_is_known_to_be_cut_off_without_decoding_it(kind, monkeypatch):
    monkeypatch.setattr(pictures, "_CHEAP_PIXELS", 0)
    noise = Image.effect_noise((200, 200), 60)
    data = Path(__file__).with_name("sideways.heic").read_bytes() if kind == "HEIC" else saved(noise, kind)
    pictures.check_whole(whole := io.BytesIO(data))
    assert whole.read() == data
    with pytest.raises(PictureError, match="damaged"):
        pictures.check_whole(io.BytesIO(data[:-40]))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_is_shown_as_pillow_shows_it(kind, orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    data = saved(Image.effect_noise((6, 4), 60), kind, exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
    image, size = read_with_size(data)
    assert (image.tobytes(), size) == (expected.tobytes(), expected.size)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_picture_just_past_the_pixel_limit_is_refused_from_its_header():
    assert pictures.check_picture(png_header(10_000, 8_000)) == (10_000, 8_000)
    for size in ((10_000, 8_001), (12_000, 9_000), (60_000, 60_000)):
        with pytest.raises(PictureError, match="more than 80 megapixels"):
            read_picture(png_header(*size))


def test_a_file_just_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "large.jpg").open("wb") as file:
        file.write(picture())
        file.truncate(pictures.MAX_BYTES + 1)
    with pytest.raises(PictureError, match="larger than 100 MB"):
        read_picture(tmp_path / "large.jpg")


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF"]), st.integers(0, 200), st.binary(min_size=1, max_size=3))
def test_damaged_bytes_give_a_picture_or_a_refusal(kind, at, noise):
    data = picture(size=(16, 16), kind=kind)
    try:
        image = read_picture(data[:at] + noise + data[at + len(noise) :], longest=16)
    except PictureError:
        return
    assert image.mode == "RGB"


def test_a_picture_that_is_shrunk_in_bands_shows_no_seams(monkeypatch):
    noise = Image.effect_noise((301, 403), 60).convert("RGB")
    monkeypatch.setattr(pictures, "_BAND_PIXELS", 9000)
    banded, whole = read_picture(saved(noise, "PNG"), longest=150), noise.resize((112, 150), Image.Resampling.BICUBIC)
    assert np.abs(np.asarray(banded, int) - np.asarray(whole)).max() <= 1


def test_webp_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_WEBP_PIXELS", 599)
    with pytest.raises(PictureError, match="Save it as a JPEG"):
        read_picture(picture(size=(30, 20), kind="WEBP"))
