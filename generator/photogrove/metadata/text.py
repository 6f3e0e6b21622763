"""Text from metadata: made safe to store, and told apart from what software wrote."""

import re
import unicodedata

MAX_TEXT = 5000

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_BOILERPLATE = re.compile(
    r"""
    # Cameras. Capitals tell "OLYMPUS DIGITAL CAMERA" from "My first digital camera".
    (?-i:(?:[A-Z0-9-]+\ ){0,3}DIGITAL\ (?:STILL\ )?CAMERA(?:\ [A-Z0-9-]+){0,2})
    | (?:(?:olympus|(?:konica\ )?minolta|kodak|sanyo)\ )?digital\ (?:still\ ?)?(?:camera|image)
    | sony\ dsc | samsung(?:\ camera\ pictures|\ csc|\ techwin)? | my\ beautiful\ picture
    | <(?:kenox|samsung|digimax|vluu|digital)\b.*>
    | exif_?jpeg\w* | jpeg(?:\ image)? | dcf\ 1\.0 | dcim[\\/\d].* | maker:\w,date:.*
    # The shooting modes of Huawei phones.
    | (?-i:(?:oz)?(?:dav|sdr|cof|mde|rbt|btr|bty|fbt|hdr|nor|ptr|edf|qrf|rhdr|dig|mon|ptfbty)
      (?:pl|_\w+)?)
    # Placeholders.
    | [-_.?*\s]* | default | untitled(?:[\ -]?\d+)? | unknown | none | null | n/a | ascii
    | binary\ comment | image\ ?description | screenshot
    # Editors and instruments.
    | (?:created|made|processed|edited|generated)\ (?:with|by|using)\ (?:the\ )?
      (?:gimp|vsco|photoshop|snapseed|picsart|moldiv|lensa|focos|irfanview|acd\ systems).*
    | lead\ technologies.* | file\ written\ by\ adobe.* | creator:\ gd-jpeg.*
    | imagej=.* | <\?xml.* | \{\s*".*\} | (?:\w+[=:][^\s=:;,]+[\s;,]+){3}.*
    # Paths and file names, which would also defeat a site that hides names.
    | (?:[a-z]:[\\/]|\\\\|~/|/[\w.-]+/|file:/).*
    | [\w./\\-]+\.(?:jpe?g|png|tiff?|hei[cf]|dng|cr[23]|nef|arw|psd)
    | (?:img|dsc[nf]?|_dsc|_mg|pict|dji|gopr|imgp|cimg)[_-]?\d{4,}
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def decode(data: bytes) -> str:
    """EXIF and IPTC rarely state their encoding: it is UTF-8 or, in older files, Windows' own."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def tidy(text: str) -> str:
    """Without control characters, stray spaces or blank lines, and with composed accents."""
    lines = (" ".join(line.split()) for line in _UNPRINTABLE.sub("", text).splitlines())
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def one_line(text: str) -> str:
    return tidy(text[:MAX_TEXT]).replace("\n", " ") if text else ""


def written_text(*candidates: str) -> str:
    """The first of these titles, captions or credits that a person wrote."""
    for candidate in candidates:
        if candidate and not _BOILERPLATE.fullmatch(text := tidy(candidate[:MAX_TEXT])):
            return text if len(candidate) <= MAX_TEXT else text + "…"
    return ""


def credit_line(creator: str, rights: str) -> str:
    """Who made a photo and who owns it, without saying a name twice."""
    creator, rights = one_line(written_text(creator)), one_line(written_text(rights))
    if creator.casefold() in rights.casefold():
        return rights
    return f"{creator} · {rights}" if rights else creator
