import pytest

from photogrove.metadata.resolve import resolve
from photogrove.photo import Details
from tests.metadata.made import embedded, exif, iptc, items, xmp

ANNA = items("dc:subject", "Anna")


@pytest.mark.parametrize(
    "blocks",
    [
        {"xmp": xmp(ANNA + items("lr:hierarchicalSubject", "private|Anna", "darktable|exported"))},
        {"xmp": xmp(items("digiKam:TagsList", "private/Anna", "_Digikam_Internal_Tags_/Pick"))},
        {"xmp": xmp(ANNA), "iptc": iptc((25, b"private"))},
        {"xmp": xmp(ANNA), "exif": exif(XPKeywords="private;Anna".encode("utf-16-le"))},
        {"iptc": iptc((25, b"Anna, private"))},
    ],
    ids=["Lightroom", "digiKam", "Picasa", "Windows", "one string"],
)
def test_a_keyword_is_found_wherever_a_program_put_it(blocks):
    assert sorted(embedded(**blocks).keywords) == ["Anna", "private"]


def test_a_sidecar_adds_to_the_files_keywords():
    file, sidecar = Details(keywords=("private", "sea")), Details(keywords=("Gran", "sea"))
    assert resolve("a.jpg", file, [sidecar]).keywords == ("Gran", "sea", "private")
