"""Small files with metadata, written without the code under test."""

import io
import json
import struct
import zlib

import pillow_heif
from PIL import Image, PngImagePlugin, TiffImagePlugin
from PIL.ExifTags import IFD, Base

from photogrove.metadata.embedded import read_embedded

pillow_heif.register_heif_opener()

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"]
NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "aux": "http://ns.adobe.com/exif/1.0/aux/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "xmpDM": "http://ns.adobe.com/xmp/1.0/DynamicMedia/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
}


def exif(gps=None, **tags):
    block, inner = Image.Exif(), {}
    for name, value in tags.items():
        in_main = Base[name] <= Base.Copyright or name.startswith("XP")
        (block if in_main else inner)[int(Base[name])] = value
    if inner:
        block[IFD.Exif] = inner
    if gps:
        block[IFD.GPSInfo] = gps
    return block.tobytes()


def raw_exif(*entries, tail=b""):
    """One directory of (tag, type, count, value or offset), whose next directory is itself."""
    table = b"".join(struct.pack("<HHLL", *entry) for entry in entries)
    block = b"II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + table + b"\x08\0\0\0"
    return b"Exif\0\0" + block.ljust(200, b"\0") + tail


def xmp(body="", **attributes):
    names = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    pairs = " ".join(f'{name.replace("_", ":")}="{value}"' for name, value in attributes.items())
    return (
        '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>'
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f"<rdf:Description {names} {pairs}>{body}</rdf:Description>"
        '</rdf:RDF></x:xmpmeta>  <?xpacket end="w"?>'
    ).encode()


def items(name, *values):
    return f"<{name}><rdf:Bag>{''.join(f'<rdf:li>{v}</rdf:li>' for v in values)}</rdf:Bag></{name}>"


def iptc(*datasets):
    return b"".join(struct.pack(">BBBH", 0x1C, 2, n, len(value)) + value for n, value in datasets)


def takeout(timestamp=1561975872, **fields):
    record = {
        "title": "IMG_1.jpg",
        "description": "",
        "creationTime": {"timestamp": "1700000000"},
        "photoTakenTime": {"timestamp": str(timestamp)},
    }
    return json.dumps(record | fields).encode()


def png_chunk(kind, data):
    return struct.pack(">L", len(data)) + kind + data + struct.pack(">L", zlib.crc32(kind + data))


def image_file(format="JPEG", *, exif=b"", xmp=b"", iptc=b"", text=None, **options):
    if format == "TIFF":
        tags = Image.Exif()
        tags.load(exif)
        options["tiffinfo"] = info = TiffImagePlugin.ImageFileDirectory_v2()
        for tag, value in tags.items():
            info[tag] = tags.get_ifd(tag) if tag in (IFD.Exif, IFD.GPSInfo) else value
        info.update({tag: data for tag, data in {700: xmp, 33723: iptc}.items() if data})
    else:
        options |= {name: data for name, data in {"exif": exif, "xmp": xmp}.items() if data}
    if format == "PNG":
        options["pnginfo"] = chunks = PngImagePlugin.PngInfo()
        for key, value in (
            (text or {}) | ({"XML:com.adobe.xmp": xmp.decode()} if xmp else {})
        ).items():
            chunks.add_itxt(key, value)
    if iptc and format == "JPEG":
        resource = b"Photoshop 3.0\08BIM\x04\x04\0\0" + struct.pack(">L", len(iptc)) + iptc
        options["extra"] = b"\xff\xed" + struct.pack(">H", len(resource) + 2) + resource
    image = Image.new("RGB", (16, 16), "teal")
    if iptc and format == "HEIF":
        image.info["metadata"] = [{"type": "iptc", "content_type": "", "data": iptc}]
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def details_of(data):
    with Image.open(io.BytesIO(data)) as image:
        return read_embedded(image)


def embedded(format="JPEG", **blocks):
    return details_of(image_file(format, **blocks))


def shown(taken):
    return taken and taken.isoformat()
