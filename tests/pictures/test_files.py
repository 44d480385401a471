"""Files as cameras, scanners and map editors save them, and paths as terminals paste them."""

import os
import struct
import subprocess
import sys
import unicodedata
import zlib
from random import Random

import pytest
from PIL import Image, ImageCms, ImageDraw, PngImagePlugin

from journal import Refusal
from journal.pictures import MAX_BYTES, prepare, prepare_file
from tests.pictures.files import opened, plain, saved


def stored(data, **options):
    return opened(prepare(data, "file", **options).data)


def is_near(pixel, expected):
    return all(abs(one - other) < 12 for one, other in zip(pixel, expected, strict=True))


def refusal(data):
    with pytest.raises(Refusal) as caught:
        prepare(data, "file")
    return caught.value.code


def noise(size=(200, 120)):
    return Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_pixels_is_kept(format):
    tags, text = Image.Exif(), PngImagePlugin.PngInfo()
    tags[270], tags[315] = "the traitor", "the traitor"
    text.add_text("Title", "the traitor")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    words = {"xmp": b"<x>the traitor</x>", "comment": "the traitor", "pnginfo": text}
    data = saved(noise(), format, exif=tags, icc_profile=profile, **words) + b"the traitor"
    kept = prepare(data, "the traitor.jpg").data
    assert data.count(b"traitor") > 3 and b"traitor" not in kept
    assert kept[12:16] in (b"VP8 ", b"VP8L")  # the simple form of WebP has no room for metadata


@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [(1, (60, 40), (2, 2)), (2, (60, 40), (57, 2)), (3, (60, 40), (57, 37)),
     (4, (60, 40), (2, 37)), (5, (40, 60), (2, 2)), (6, (40, 60), (37, 2)),
     (7, (40, 60), (37, 57)), (8, (40, 60), (2, 57)), (99, (60, 40), (2, 2))],
)  # fmt: skip
def test_a_photograph_is_turned_upright(orientation, size, corner):
    image, tags = Image.new("RGB", (60, 40), "white"), Image.Exif()
    image.paste("black", (0, 0, 16, 16))
    tags[274] = orientation
    kept = stored(saved(image, "JPEG", exif=tags))
    assert kept.size == size and is_near(kept.getpixel(corner), (0, 0, 0))


@pytest.mark.parametrize(
    ("mode", "value", "format", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("L", 70, "JPEG", (70, 70, 70)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("LA", (70, 128), "PNG", (70, 70, 70, 128)),
        ("RGBA", (200, 0, 0, 90), "WEBP", (200, 0, 0, 90)),
    ],
)
def test_colours_survive(mode, value, format, expected):
    data = saved(Image.new(mode, (40, 40), value), format)
    assert is_near(stored(data, side=20).getpixel((5, 5)), expected)


def test_a_palette_keeps_its_transparency():
    image = Image.new("P", (8, 8), 1)
    image.putpalette([255, 0, 0, 0, 0, 255])
    image.putpixel((0, 0), 0)
    kept = stored(saved(image, transparency=0))
    assert (kept.getpixel((0, 0))[3], kept.getpixel((4, 4))) == (0, (0, 0, 255, 255))


@pytest.mark.parametrize("ground", [noise(), Image.new("RGB", (200, 120), "white")])
def test_what_was_erased_leaves_no_trace(ground):
    kept = set()
    for room in ("red", "blue"):
        image = ground.convert("RGBA")
        image.paste(room, (21, 21, 70, 70))
        alpha = Image.new("L", image.size, 255)
        alpha.paste(0, (21, 21, 70, 70))
        image.putalpha(alpha)
        kept.add(prepare(saved(image), "map").hash)
    assert len(kept) == 1


@pytest.mark.parametrize("format", ["PNG", "WEBP"])
def test_an_animation_keeps_its_first_frame(format):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in ("red", "blue"))
    kept = stored(saved(first, format, save_all=True, append_images=[second]))
    assert kept.n_frames == 1 and is_near(kept.getpixel((5, 5))[:3], (255, 0, 0))


def test_a_drawn_map_keeps_every_pixel():
    image = Image.new("RGB", (900, 600), "ivory")
    for x in range(0, 900, 30):
        ImageDraw.Draw(image).line((x, 0, x, 600), "red")
        ImageDraw.Draw(image).text((x + 3, x // 2), "B12", "blue")
    assert stored(saved(image)).tobytes() == image.tobytes()


def test_a_picture_is_made_smaller_and_never_larger(table, tmp_path):
    (tmp_path / "wide.jpg").write_bytes(plain("red", (8000, 250)))  # a PNG, whatever it says
    table.play("picture file=wide.jpg", "picture Ysa file=wide.jpg", "picture file=red.png")
    album = table.view().album
    sizes = [opened(album.read(one)).size for one in album.all]
    assert sizes == [(one.width, one.height) for one in album.all]
    assert sizes == [(3840, 120), (1600, 50), (60, 40)]


@pytest.mark.parametrize("side", [7072, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = plain("red")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    forged = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    assert refusal(forged) == "too-many-pixels"  # decoding would have found it damaged


@pytest.mark.parametrize(
    "data",
    [b"", b"<svg/>", b"%PDF-1.7", b"RIFF\0\0\0\0WAVEfmt ", saved(noise(), "GIF")],
    ids=["empty", "svg", "pdf", "sound", "gif"],
)
def test_another_kind_of_file_is_refused(data):
    assert refusal(data) == "not-a-picture"


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_file_is_refused_or_read_and_never_crashes(format):
    data, random = saved(noise((40, 30)), format), Random(1)
    assert {refusal(data[:end]) for end in (20, 60, len(data) // 2)} == {"damaged-picture"}
    for _ in range(60):
        spoilt = bytearray(data)
        spoilt[random.randrange(200)] = random.randrange(256)
        try:
            assert prepare(bytes(spoilt), "file", side=100).width
        except Refusal as refused:
            assert refused.cause.key.startswith("pictures.")


def test_a_refused_file_stores_nothing(table, tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    (tmp_path / "notes.png").write_text("notes")
    codes = [
        table.refusal(f"picture file={one}").code for one in ("huge.png", "notes.png", "x", ".")
    ]
    assert codes == ["file-too-large", "not-a-picture", "no-such-file", "is-a-folder"]
    assert table.refusal("picture Ysa : grim").code == "which-file"


@pytest.mark.skipif(os.name != "posix", reason="only POSIX has named pipes in folders")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    with pytest.raises(Refusal, match="not a PNG"):
        prepare_file(tmp_path / "pipe.png")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("my map.png", 'file="my map.png"'),
        ("my map.png", "file=my map.png"),
        ("my map.png", "fichier= '{folder}/my map.png' "),
        ("my map.png", "'{folder}/my map.png'"),
        ("my map.png", '"{folder}/my map.png"'),
        ("my map.png", "file=~/my map.png"),
        ("my map.png", "{uri}/my%20map.png"),
        ("my map (2).PNG", r"file=my\ map\ \(2\).PNG"),
        ("l'auberge.png", "file=l'auberge.png"),
        ("l'auberge.png", r"file='l'\''auberge.png'"),
        ("Cave – 9.41\u202fPM.png", "file=Cave – 9.41\u202fPM.png"),
        (unicodedata.normalize("NFD", "Forêt.png"), "file=Forêt.png"),
        ("no ending", "file='no ending'"),
        ("map.png", "map.png"),
    ],
)
def test_a_path_is_read_as_it_was_pasted(table, tmp_path, monkeypatch, seen, name, typed):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    (tmp_path / name).write_bytes(plain("blue"))
    typed = typed.format(folder=tmp_path.as_posix(), uri=tmp_path.as_uri())
    played = table.play(f"picture Ysa {typed} : see also b.png")
    table.play(played.understood)
    assert seen(table) == ["blue", "blue"]
    assert [one.caption for one in table.view().album.of("c1")] == ["see also b.png"] * 2


def test_the_shell_adds_a_picture_and_a_roll_does_not_load_pillow(table, tmp_path, seen):
    (tmp_path / "red.png").rename(tmp_path / "l'été 2.png")
    run = table.run("image", "Ysa", "fichier=l'été 2.png", ":", "jeune", cwd=tmp_path)
    assert run.out == "#5 Picture of Ysa · jeune\n" and seen(table) == ["red"]
    command = [sys.executable, "-X", "importtime", "-m", "journal", "-c", table.folder, "Ysa", "d6"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "journal.campaign" in imports and "PIL" not in imports


def test_a_windows_path_keeps_its_backslashes(table):
    path = r"C:\Nobody\Mes cartes\(1).png"
    assert path in table.refusal(f"picture {path} : a map").message
