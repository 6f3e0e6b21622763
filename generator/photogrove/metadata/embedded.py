"""Details from inside an image file, whatever its format."""

from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from PIL import Image

from photogrove.errors import BadFileError
from photogrove.metadata.blocks import find_blocks
from photogrove.metadata.dates import capture_date
from photogrove.metadata.exif import digitised_date, exif_details
from photogrove.metadata.iptc import iptc_details
from photogrove.metadata.keywords import all_keywords
from photogrove.metadata.merge import NOTHING, merge
from photogrove.metadata.text import credit_line, one_line, written_text
from photogrove.metadata.xmp import Properties, created_date, read_properties, xmp_details
from photogrove.photo import Details


def read_embedded(image: Image.Image) -> Details:
    """Read an opened image without decoding it. A damaged field is dropped, and the rest kept."""
    blocks = find_blocks(image)
    if not any(blocks):
        return NOTHING
    properties: Properties = {}
    if blocks.xmp:
        with suppress(BadFileError):
            properties = read_properties(blocks.xmp)
    exif = exif_details(blocks.exif) if blocks.exif else NOTHING
    xmp = xmp_details(properties) if properties else NOTHING
    iptc = iptc_details(blocks.iptc) if blocks.iptc else NOTHING
    png = _png_details(blocks.png_text) if blocks.png_text else NOTHING

    # The camera knows best when and how; editors keep what people write in XMP.
    taken = exif.taken or xmp.taken or iptc.taken
    taken = taken or digitised_date(blocks.exif) or created_date(properties, "xmp")
    measured = Details(taken=taken, camera=exif.camera, lens=exif.lens, exposure=exif.exposure)
    tagged = Details(keywords=all_keywords(xmp, iptc, exif))
    return merge(measured, tagged, xmp, iptc, exif, png)


def _png_details(text: Mapping[str, str]) -> Details:
    created = text.get("Creation Time", "")
    with suppress(ValueError, OverflowError, IndexError):  # PNG recommends the dates of e-mail
        created = parsedate_to_datetime(created).isoformat()
    return Details(
        taken=capture_date("exif", created),
        title=one_line(written_text(text.get("Title", ""))),
        caption=written_text(text.get("Description", "")),
        credit=credit_line(text.get("Author", ""), text.get("Copyright", "")),
    )
