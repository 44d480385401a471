"""Pictures as tests need them."""

from functools import cache
from io import BytesIO

from PIL import Image

from journal.pictures import prepare


def saved(image, format="PNG", **options):
    image.save(written := BytesIO(), format, **options)
    return written.getvalue()


def plain(colour, size=(60, 40)):
    return saved(Image.new("RGB", size, colour))


def opened(data):
    return Image.open(BytesIO(data))


@cache
def prepared(colour):
    return prepare(plain(colour), colour)


def draw(folder, *colours):
    """`red.png` is red."""
    for colour in colours:
        (folder / f"{colour}.png").write_bytes(plain(colour))
