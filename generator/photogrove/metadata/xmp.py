"""Details from XMP, embedded or in a sidecar."""

import json
import re
from xml.etree import ElementTree

from photogrove.errors import BadFileError
from photogrove.metadata.dates import capture_date
from photogrove.metadata.equipment import (
    camera_name,
    exposure_line,
    known_name,
    parse_number,
    star_rating,
)
from photogrove.metadata.keywords import keyword_list
from photogrove.metadata.text import credit_line, decode, one_line, written_text
from photogrove.photo import DateSource, Details, Taken

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_PREFIXES = {
    "{http://purl.org/dc/elements/1.1/": "dc",
    "{http://ns.adobe.com/xap/1.0/": "xmp",
    "{http://ns.adobe.com/photoshop/1.0/": "photoshop",
    "{http://ns.adobe.com/exif/1.0/": "exif",
    "{http://ns.adobe.com/exif/1.0/aux/": "aux",
    "{http://cipa.jp/exif/1.0/": "exifEX",
    "{http://ns.adobe.com/tiff/1.0/": "tiff",
    "{http://ns.adobe.com/lightroom/1.0/": "lr",
    "{http://ns.adobe.com/xmp/1.0/DynamicMedia/": "xmpDM",
    "{http://www.digikam.org/ns/1.0/": "digiKam",
}
# Writers leave these in captions, though XML forbids them.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*1?[\da-fA-F]|0*[12]?\d);")

Properties = dict[str, list[str]]


def read_properties(data: bytes) -> Properties:
    """The photo's own properties, as `dc:title`. Nested ones describe faces, or other files."""
    encoding = json.detect_encoding(data)
    text = decode(data) if encoding == "utf-8" else data.decode(encoding, "replace")
    text = text.partition("<?xpacket end")[0]
    if "<!DOCTYPE" in text:  # entities can swell without limit, and XMP has none
        raise BadFileError("not XMP: it has a DOCTYPE")
    text = _FORBIDDEN.sub(_blank, text[text.find("<") : text.rfind(">") + 1])
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise BadFileError(f"not valid XMP: {error}") from error

    properties: Properties = {}
    for description in next(root.iter(f"{_RDF}RDF"), ()):
        found = [(name, [value]) for name, value in description.items()]
        found += [(element.tag, _values(element)) for element in description]
        for qualified, values in found:
            namespace, _, name = qualified.partition("}")
            if namespace in _PREFIXES:
                properties.setdefault(f"{_PREFIXES[namespace]}:{name}", values)
    return properties


def xmp_details(properties: Properties) -> Details:
    """With the date that the photo was taken, and no other."""

    def texts(*names: str) -> list[str]:
        return [text for name in names for text in properties.get(name, ()) if text.strip()]

    def first(*names: str) -> str:
        return next(iter(texts(*names)), "")

    rejected = first("xmpDM:pick") == "-1" or first("digiKam:PickLabel") == "1"
    tags = [path.replace("/", "|") for path in texts("digiKam:TagsList")]
    return Details(
        taken=capture_date("xmp", *texts("exif:DateTimeOriginal", "photoshop:DateCreated")),
        title=one_line(written_text(*texts("dc:title", "photoshop:Headline"))),
        caption=written_text(*texts("dc:description", "tiff:ImageDescription")),
        credit=credit_line(
            ", ".join(texts("dc:creator")) or first("photoshop:Credit"), first("dc:rights")
        ),
        camera=camera_name(first("tiff:Make"), first("tiff:Model")),
        lens=known_name(first("exifEX:LensModel", "aux:Lens")),
        exposure=exposure_line(
            parse_number(first("exif:ExposureTime")),
            parse_number(first("exif:FNumber")),
            parse_number(first("exifEX:PhotographicSensitivity", "exif:ISOSpeedRatings")),
            parse_number(first("exif:FocalLength")),
        ),
        keywords=keyword_list(texts("dc:subject", "lr:hierarchicalSubject") + tags),
        rating=-1 if rejected else star_rating(parse_number(first("xmp:Rating"))),
    )


def created_date(properties: Properties, source: DateSource) -> Taken | None:
    """When the file was made: for a scan, long after the photo."""
    names = ("xmp:CreateDate", "exif:DateTimeDigitized")
    return capture_date(source, *(text for name in names for text in properties.get(name, ())))


def _values(element: ElementTree.Element) -> list[str]:
    """A property's text, or the items of its list with the default language first."""
    items = [item for container in element for item in container if item.tag == f"{_RDF}li"]
    items.sort(key=lambda item: item.get(_LANGUAGE) != "x-default")
    return [item.text or "" for item in items or [element]]


def _blank(match: re.Match[str]) -> str:
    return "\n" if match[0].lower() in ("&#xa;", "&#10;") else " " if len(match[0]) > 1 else ""
