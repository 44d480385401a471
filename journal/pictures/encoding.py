"""Decoding a picture, and writing its pixels afresh, so that nothing else of the file is kept."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageFile, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from journal.errors import Refusal

Size = tuple[int, int]

# By their first bytes, whatever the extension says. No other decoder of Pillow's is ever reached.
_READERS: dict[bytes, type[ImageFile.ImageFile]] = {
    b"\x89PNG": PngImagePlugin.PngImageFile,
    b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
    b"RIFF": WebPImagePlugin.WebPImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DRAWING = 4096  # colours at most, in a sample of its pixels
_SAMPLE = (256, 256)
_LOSSLESS_BYTES = 2_000_000
_QUALITY = 88


def encode(data: bytes, name: str, side: int, megapixels: int) -> tuple[bytes, Size]:
    """An animation keeps its first frame."""
    try:
        with warnings.catch_warnings(action="ignore"), _opened(data, name) as source:
            if source.width * source.height > megapixels * 1_000_000:
                size = {"width": source.width, "height": source.height}
                raise Refusal("pictures.too-many-pixels", name=name, limit=megapixels, **size)
            picture = _upright(source, side)
            is_drawing = source.format != "JPEG" and _has_few_colours(source)
    except _DAMAGE:
        raise Refusal("pictures.damaged-picture", name=name) from None
    picture.info = {}
    # Lossy WebP smears thin coloured lines and small letters, which are what a map is made of.
    if is_drawing and len(exact := _webp(picture, lossless=True)) <= _LOSSLESS_BYTES:
        return exact, picture.size
    return _webp(picture, lossless=False), picture.size


def _opened(data: bytes, name: str) -> Image.Image:
    """Reads the header alone."""
    reader = next((one for mark, one in _READERS.items() if data.startswith(mark)), None)
    if reader is None or (data.startswith(b"RIFF") and data[8:12] != b"WEBP"):
        raise Refusal("pictures.not-a-picture", name=name)
    return reader(BytesIO(data))


def _upright(source: Image.Image, side: int) -> Image.Image:
    scale = min(1.0, side / max(source.size))
    size = max(1, round(source.width * scale)), max(1, round(source.height * scale))
    source.draft(None, size)  # a JPEG decodes at a half or a quarter, for a fraction of the work
    source.load()
    picture = _in_true_colour(source).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    picture = _in_srgb(picture, source.info.get("icc_profile"))
    with suppress(*_DAMAGE):  # a camera's broken tags are no reason to refuse its picture
        return picture.transpose(_TURNS[source.getexif()[ExifTags.Base.Orientation]])
    return picture


def _in_true_colour(picture: Image.Image) -> Image.Image:
    """CMYK stays, for its profile to translate."""
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        picture = picture.convert("I").point(lambda value: value * (1 / 257))
        picture.info = {}
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode in (mode, "CMYK") else picture.convert(mode)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile is dropped with the other metadata, so the colours must do without it."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, *_DAMAGE):
            own, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, own, srgb, outputMode=mode) or picture
    return _without_the_unseen(picture) if mode == "RGBA" else picture.convert(mode)


def _without_the_unseen(picture: Image.Image) -> Image.Image:
    """An eraser often only makes pixels transparent: the secret room is still under them."""
    is_seen = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 0))
    return Image.composite(picture, Image.new("RGBA", picture.size), is_seen)


def _has_few_colours(picture: Image.Image) -> bool:
    sample = _in_true_colour(picture.resize(_SAMPLE, Image.Resampling.NEAREST))
    return sample.getcolors(_DRAWING) is not None


def _webp(picture: Image.Image, *, lossless: bool) -> bytes:
    """Where nothing is lost, `quality` is the effort. Both settings favour speed: a table waits."""
    written = BytesIO()
    picture.save(written, "WEBP", lossless=lossless, quality=25 if lossless else _QUALITY, method=2)
    return written.getvalue()
