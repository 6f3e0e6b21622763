import io
import warnings

import pytest
from PIL import Image
from PIL.TiffImagePlugin import IFDRational

from photogrove.metadata.embedded import read_embedded
from photogrove.metadata.equipment import camera_name, exposure_line
from photogrove.photo import Details
from tests.metadata import made
from tests.metadata.made import FORMATS, embedded, exif, items, shown, xmp

CAMERA = exif(
    Make="NIKON CORPORATION",
    Model="NIKON D70",
    LensModel="50mm f/1.8",
    DateTimeOriginal="2019:07:01 10:11:12",
    ExposureTime=IFDRational(1, 250),
    FNumber=IFDRational(28, 10),
    ISOSpeedRatings=100,
    FocalLength=IFDRational(35),
    ImageDescription="From EXIF",
    Artist="The artist",
    Copyright="CC BY 4.0",
)
EDITED = xmp(
    items("dc:title", "Pier")
    + items("dc:description", "Boats &amp; &lt;b&gt;")
    + items("dc:subject", "sea", "été", "sea"),
    xmp_Rating="4",
)
AGENCY = made.iptc(
    (5, b"Pier"), (120, b"Caf\xe9"), (25, "été".encode()), (25, b"sea"), (80, b"Agency"),
    (55, b"19580704"), (60, b"101112+0200"),
)  # fmt: skip


@pytest.mark.parametrize("format", FORMATS)
def test_exif_and_xmp_in_each_format(format):
    details = embedded(format, exif=CAMERA, xmp=EDITED)
    assert (shown(details.taken), details.taken.source) == ("2019-07-01T10:11:12", "exif")
    assert details == Details(
        taken=details.taken,
        title="Pier",
        caption="Boats & <b>",
        credit="The artist · CC BY 4.0",
        camera="NIKON D70",
        lens="50mm f/1.8",
        exposure="1/250 s · f/2.8 · ISO 100 · 35 mm",
        keywords=("sea", "été"),
        rating=4,
    )


@pytest.mark.parametrize("format", [*FORMATS, "GIF", "BMP"])
def test_no_metadata_and_no_decoding(format, monkeypatch):
    image = Image.open(io.BytesIO(made.image_file(format)))
    with monkeypatch.context() as patch:
        patch.setattr(type(image), "load", lambda self: pytest.fail("decoded"))
        assert read_embedded(image) == Details()
    assert image.convert("RGB").getpixel((8, 8)) == pytest.approx((0, 128, 128), abs=4)


@pytest.mark.parametrize("format", ["JPEG", "TIFF", "HEIF"])
def test_iptc(format):
    details = embedded(format, iptc=AGENCY + b"\0junk")
    assert (details.title, details.caption, details.credit) == ("Pier", "Café", "Agency")
    assert details.keywords == ("été", "sea")
    assert (shown(details.taken), details.taken.source) == ("1958-07-04T10:11:12+02:00", "iptc")


def test_bigtiff():
    data = made.image_file("TIFF", exif=exif(Model="Scanner 9"), big_tiff=True)
    assert made.details_of(data).camera == "Scanner 9"


def test_png_text():
    text = {"Title": "Pier", "Description": "Boats", "Author": "Archive"}
    details = embedded("PNG", text=text | {"Creation Time": "Mon, 01 Jul 2019 10:11:12 +0200"})
    assert (details.title, details.caption, details.credit) == ("Pier", "Boats", "Archive")
    assert shown(details.taken) == "2019-07-01T10:11:12+02:00"


def test_png_as_imagemagick_writes_it():
    text = {
        "Raw profile type exif": f"\nexif\n{len(CAMERA)}\n{CAMERA.hex()}\n",
        "Raw profile type iptc": f"\niptc\n{len(AGENCY)}\n{AGENCY.hex()}\n",
    }
    details = embedded("PNG", text=text)
    assert (details.camera, details.caption) == ("NIKON D70", "Café")
    assert embedded("PNG", text={"date:create": "2020-02-03T04:05:06+00:00"}).taken is None


def test_png_metadata_after_the_pixels():
    plain = made.image_file("PNG")
    late = made.png_chunk(b"eXIf", CAMERA[6:]) + made.png_chunk(b"tEXt", b"Title\0Pier")
    details = made.details_of(plain[:-12] + late + plain[-12:])
    assert (details.camera, details.title) == ("NIKON D70", "Pier")


def test_gif_xmp():
    plain = made.image_file("GIF")
    block = b"!\xff\x0bXMP DataXMP" + EDITED + b"\x01" + bytes(range(255, -1, -1)) + b"\0"
    frame = 13 + 3 * 2 ** ((plain[10] & 7) + 1)
    assert made.details_of(plain[:frame] + block + plain[frame:]).title == "Pier"


def test_what_windows_writes():
    title, keywords = ("Größe\0".encode("utf-16-le"), "a; b\0".encode("utf-16-le"))
    details = embedded(exif=exif(XPTitle=title, XPKeywords=keywords, Rating=3))
    assert (details.title, details.keywords, details.rating) == ("Größe", ("a", "b"), 3)


def test_exposure_from_apex_values():
    block = exif(ShutterSpeedValue=IFDRational(5), ApertureValue=IFDRational(4))
    assert embedded(exif=block).exposure == "1/32 s · f/4"


@pytest.mark.parametrize(
    "text",
    [
        *("OLYMPUS DIGITAL CAMERA         ", "KONICA MINOLTA DIGITAL CAMERA", "SONY DSC", "dav"),
        *("<KENOX S630  / Samsung S630>", "DCIM\\100GOPRO\\GOPR0001.JPG", "default", "   "),
        *("Created with GIMP", "Processed with VSCO with a6 preset", '{"shape": [3, 4]}'),
        *("/home/someone/scans/1.tif", "C:\\Users\\someone\\1", "IMG_1234", "holiday.jpg"),
    ],
)
def test_boilerplate_is_no_caption(text):
    assert embedded(exif=exif(ImageDescription=text)).caption == ""
    packet = xmp(items("dc:description", text.replace("<", "&lt;")))
    assert embedded(xmp=packet, exif=CAMERA).caption == "From EXIF"


def test_the_maker_is_no_caption():
    assert embedded(exif=exif(ImageDescription="WWL", Make="WWL", Model="ION")).caption == ""


@pytest.mark.parametrize("text", ["My first digital camera", "Dav", "🎉", "1/2 way up", "SUNSET"])
def test_a_written_caption_is_kept(text):
    assert embedded(exif=exif(ImageDescription=text.encode())).caption == text


@pytest.mark.parametrize("format", FORMATS)
def test_private_fields_are_never_read(format):
    secrets = exif(
        gps={1: "N", 2: (48.0, 51.0, 29.6), 27: b"SECRET"},
        Model="Camera\0SECRET",
        BodySerialNumber="SECRET",
        LensSerialNumber="SECRET",
        CameraOwnerName="SECRET",
        MakerNote=b"SECRET",
        UserComment=b"ASCII\0\0\0SECRET",
        XPComment="SECRET".encode("utf-16-le"),
        Artist="Credited",
    )
    nested = items(
        "xmpMM:Pantry", f"<rdf:Description>{items('dc:title', 'SECRET')}</rdf:Description>"
    )
    packet = xmp(
        nested + items("exif:UserComment", "SECRET"),
        exif_GPSLatitude="SECRET",
        aux_SerialNumber="SECRET",
        aux_OwnerName="SECRET",
        photoshop_City="SECRET",
    )
    blocks = {"exif": secrets, "xmp": packet, "iptc": made.iptc((90, b"SECRET"))}
    details = embedded(format, **blocks, text={"Comment": "SECRET"}, comment=b"SECRET")
    assert details == Details(camera="Camera", credit="Credited")


@pytest.mark.parametrize(
    "broken",
    [
        pytest.param((0x829A, 5, 1, 220), id="zero denominator"),
        pytest.param((0x010F, 3, 1, 7), id="a number for text"),
        pytest.param((0x829D, 2, 3, 0x6261), id="text for a number"),
        pytest.param((0x829D, 99, 1, 7), id="unknown type"),
        pytest.param((0x010E, 2, 50, 999_999), id="past the end"),
        pytest.param((0x010E, 2, 2**32 - 1, 8), id="vast count"),
        pytest.param((0x8769, 4, 1, 8), id="loop"),
    ],
)
def test_a_broken_field_is_dropped_and_later_ones_stay(broken):
    block = made.raw_exif(broken, (0x9003, 2, 20, 200), tail=b"2019:07:01 10:11:12\0\1" + bytes(7))
    image = Image.new("RGB", (1, 1))
    image.info["exif"] = block
    with warnings.catch_warnings(action="error"):
        details = read_embedded(image)
    assert shown(details.taken) == "2019-07-01T10:11:12"
    assert details == Details(taken=details.taken)


def test_broken_xmp_leaves_exif():
    assert embedded(exif=CAMERA, xmp=EDITED[:200]).caption == "From EXIF"


@pytest.mark.parametrize(
    ("make", "model", "name"),
    [
        ("Canon", "Canon EOS 5D", "Canon EOS 5D"),
        ("OLYMPUS IMAGING CORP.  ", "E-M5", "OLYMPUS E-M5"),
        ("EASTMAN KODAK COMPANY", "KODAK DC240", "KODAK DC240"),
        ("Apple", "", "Apple"),
        ("", "X100", "X100"),
        ("unknown", "----", ""),
    ],
)
def test_camera_name(make, model, name):
    assert camera_name(make, model) == name


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0.004, "1/250 s"), (1 / 3, "1/3 s"), (0.4, "0.4 s"), (1, "1 s"), (30, "30 s"), (-1, "")],
)
def test_exposure_time(seconds, text):
    assert exposure_line(seconds, 0, 0, 0) == text
