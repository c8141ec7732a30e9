"""Safe reading of pictures that people upload, and writing them without metadata."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import IO

from PIL import Image, ImageCms, UnidentifiedImageError
from PIL.ExifTags import Base as Tag
from pillow_heif.as_plugin import register_heif_opener

from collection.refusals import Invalid

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 80_000_000
MAX_WEBP_PIXELS = 25_000_000  # Its decoder holds four copies of the picture.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "HEIF")
ACCEPT = "image/jpeg,image/png,image/webp,image/tiff,image/heic,image/heif,.heic,.heif"

_NOT_A_PICTURE = "This is not a JPEG, PNG, WebP, TIFF or HEIC picture, or its start is damaged."
_DAMAGED = "This picture is damaged or cut off. Save or take it again."
_TOO_MANY_PIXELS = f"This picture has more than {MAX_PIXELS // 10**6} megapixels. Scale it down and try again."
_TOO_LARGE_WEBP = f"This WebP picture has more than {MAX_WEBP_PIXELS // 10**6} megapixels. Save it as a JPEG."
_NO_MEMORY = "The computer ran out of memory while reading this picture. Close other programs and try again."

_CHEAP_PIXELS = 4_000_000
_BAND_PIXELS = 4_000_000
_BYTES_TO_DECODE_A_PIXEL = 12
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

_one_large_picture = Lock()

# Thumbnails, depth maps and the like are never shown, so the decoder is kept away from them.
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
# Our own limit is lower than the one Pillow warns about, and it refuses.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", "(Possibly c|C)orrupt EXIF data")

Source = bytes | Path | IO[bytes]


class PictureError(Invalid):
    """A picture that cannot be used. The message is a sentence for the person who sent it."""


class OutOfMemory(PictureError):
    """The picture may well be sound, so this is never recorded against it."""


def check_signature(stream: IO[bytes]) -> None:
    """Refuse an empty, oversized or foreign file by its length and first bytes. No decoder sees it."""
    _check_length(stream)
    start = stream.read(16)
    stream.seek(0)
    Image.init()
    if not any(accepts and accepts(start) for _, accepts in map(Image.OPEN.__getitem__, FORMATS)):
        raise PictureError(_NOT_A_PICTURE)


def check_picture(source: Source) -> tuple[int, int]:
    """Refuse a foreign or oversized file from its header alone, and return its stored size in pixels."""
    with ExitStack() as stack:
        return _open(source, stack).size


def check_whole(stream: IO[bytes]) -> None:
    """Also refuse a file that is cut off, without the cost of decoding a large one. Deeper damage may pass."""
    with ExitStack() as stack:
        image = _open(stream, stack)
        with _decoding(image):
            if image.format in ("JPEG", "MPO") or image.width * image.height <= _CHEAP_PIXELS:
                _decode(image, 64)
            elif image.format == "PNG":
                image.verify()
            elif _claimed_length(image, stream) > stream.seek(0, io.SEEK_END):
                raise EOFError


def read_picture(source: Source, *, longest: int | None = None) -> Image.Image:
    """Decode a picture, judged by content, as upright 8-bit sRGB with no metadata.

    `longest` caps the longer side, which makes large JPEGs much cheaper to read. Transparency becomes
    white. Raises PictureError, and nothing else, whatever the bytes are.
    """
    return read_with_size(source, longest=longest)[0]


def read_with_size(source: Source, *, longest: int | None = None) -> tuple[Image.Image, tuple[int, int]]:
    """As `read_picture`, with the upright width and height that the picture has before `longest` applies."""
    with ExitStack() as stack:
        image = _open(source, stack)
        short, long = sorted(image.size)
        if short * long > _CHEAP_PIXELS:
            stack.enter_context(_one_large_picture)
        with _decoding(image):
            picture, is_tall = _decode(image, longest)
        return picture, (short, long) if is_tall else (long, short)


def to_jpeg(image: Image.Image, *, longest: int | None = None, quality: int = 88) -> bytes:
    """Encode the pixels alone: no EXIF, GPS, profile or comment."""
    plain = _fit(image.convert("RGB"), longest)
    plain.info = {}
    buffer = io.BytesIO()
    plain.save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()


def _check_length(stream: IO[bytes]) -> None:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    if not size:
        raise PictureError("This file is empty.")
    if size > MAX_BYTES:
        raise PictureError(f"This file is larger than {MAX_BYTES // 2**20} MB. Scale it down and try again.")


def _open(source: Source, stack: ExitStack) -> Image.Image:
    stream = _stream(source, stack)
    stack.callback(stream.seek, 0)
    _check_length(stream)
    try:
        image = Image.open(stream, formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise PictureError(_TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise PictureError(_NOT_A_PICTURE) from error
    except Exception as error:
        raise _failure(error, MAX_WEBP_PIXELS) from error  # Only WebP takes its memory this early.
    if image.width * image.height > MAX_PIXELS:
        raise PictureError(_TOO_MANY_PIXELS)
    if image.format == "WEBP" and image.width * image.height > MAX_WEBP_PIXELS:
        raise PictureError(_TOO_LARGE_WEBP)
    # libheif fills in what a cut-off file lacks, without a word.
    if image.format == "HEIF" and _claimed_length(image, stream) > stream.seek(0, io.SEEK_END):
        raise PictureError(_DAMAGED)
    return image


@contextmanager
def _decoding(image: Image.Image) -> Iterator[None]:
    pixels = image.width * image.height
    try:
        yield
    except Exception as error:  # Decoders report bad data with a dozen unrelated exception types.
        raise _failure(error, pixels) from error


def _failure(error: Exception, pixels: int) -> PictureError:
    """Some decoders report a lack of memory as bad data, so see whether there is room. Asking for it costs nothing."""
    try:
        bytes(pixels * _BYTES_TO_DECODE_A_PIXEL)
    except MemoryError:
        return OutOfMemory(_NO_MEMORY)
    return OutOfMemory(_NO_MEMORY) if isinstance(error, MemoryError) else PictureError(_DAMAGED)


def _stream(source: Source, stack: ExitStack) -> IO[bytes]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if not isinstance(source, Path):
        return source
    try:
        return stack.enter_context(source.open("rb"))
    except OSError as error:
        raise PictureError(f"This file cannot be read: {error.strerror}.") from error


def _claimed_length(image: Image.Image, stream: IO[bytes]) -> int:
    """Where a TIFF's last strip, or a HEIC's box of pixels, is said to end."""
    if image.format == "TIFF":
        tags = image.getexif()
        starts = tags.get(Tag.StripOffsets) or tags[Tag.TileOffsets]
        lengths = tags.get(Tag.StripByteCounts) or tags.get(Tag.TileByteCounts, 0)
        return sum(int(part[-1] if isinstance(part, tuple) else part) for part in (starts, lengths))
    end = 0
    for _ in range(16 if image.format == "HEIF" else 0):
        stream.seek(end)
        header = stream.read(16)
        length = int.from_bytes(header[:4])
        end += int.from_bytes(header[8:]) if length == 1 else length
        if header[4:8] == b"mdat":
            break
    return end


def _decode(image: Image.Image, longest: int | None) -> tuple[Image.Image, bool]:
    """The picture, and whether it stands taller than wide."""
    if longest and max(image.size) > longest:
        image.draft(None, _fitted_size(image, longest))
    image.load()
    profile = image.info.get("icc_profile")
    orientation = 1
    with suppress(Exception):  # Broken EXIF costs only the rotation; the pixels are fine.
        orientation = int(image.getexif()[Tag.Orientation])
    plain = _to_srgb(_plain_and_fitted(image, longest), profile)
    # Turned only now that it is small, since turning makes a copy.
    if orientation in _UPRIGHTING:
        plain = plain.transpose(_UPRIGHTING[orientation])
    plain.info = {}
    return plain, (image.height > image.width) != (5 <= orientation <= 8)


def _plain_and_fitted(image: Image.Image, longest: int | None) -> Image.Image:
    """Eight bits, opaque and within `longest`. Each step makes a copy, so they take one band of rows at a time."""
    width, height = _fitted_size(image, longest) if longest and max(image.size) > longest else image.size
    scale, white = image.height / height, _white_of(image)
    rows, margin = max(int(_BAND_PIXELS / image.width / scale), 1), math.ceil(3 * scale)
    fitted = None
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        start, end = max(int(top * scale) - margin, 0), min(int(bottom * scale) + margin, image.height)
        band = _flatten(_to_eight_bits(image.crop((0, start, image.width, end)), white))
        box = (0, top * scale - start, image.width, min(bottom * scale, end) - start)
        fitted = fitted or Image.new(band.mode, (width, height))
        fitted.paste(band.resize((width, bottom - top), Image.Resampling.BICUBIC, box, reducing_gap=2.0), (0, top))
    assert fitted
    return fitted


def _white_of(image: Image.Image) -> float | None:
    """The value that stands for white in deep greyscale, or None for any other picture."""
    if not image.mode.startswith(("I", "F")):
        return None
    rows, brightest = max(_BAND_PIXELS // image.width, 1), 0.0
    for top in range(0, image.height, rows):
        highest = image.crop((0, top, image.width, min(top + rows, image.height))).convert("F").getextrema()[1]
        assert isinstance(highest, float)
        brightest = max(brightest, highest)
    ranges = (1, 255, 4095, 65535)  # Some scanners keep 12 bits in a 16-bit file.
    return next((top for top in ranges if brightest <= top), brightest)


def _to_eight_bits(image: Image.Image, white: float | None) -> Image.Image:
    """Scale deep greyscale down; Pillow's own conversion clips it to white."""
    return image.convert("F").point(lambda value: value * (255 / white)).convert("L") if white else image


def _flatten(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and image.mode in ("RGB", "CMYK"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            if converted := ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB"):
                return converted
    return image if image.mode == "RGB" else image.convert("RGB")


def _fitted_size(image: Image.Image, longest: int) -> tuple[int, int]:
    scale = longest / max(image.size)
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _fit(image: Image.Image, longest: int | None) -> Image.Image:
    if not longest or max(image.size) <= longest:
        return image
    return image.resize(_fitted_size(image, longest), Image.Resampling.BICUBIC, reducing_gap=2.0)
