"""Camera, lens, exposure and stars, from the values that EXIF and XMP share."""

import math
import re

from photogrove.metadata.text import one_line

_COMPANY = re.compile(
    r"[ ,]+(?:corp|co\b|company|inc\b|ltd|imaging|optical|electr|techwin|computer|camera|photo).*"
    r"|^eastman ",
    re.IGNORECASE,
)
_UNKNOWN = re.compile(r"[-\W0]*(?:mm)?(?: ?f/?[0.]+)?|unknown.*|n/a|none|65535", re.IGNORECASE)


def camera_name(make: str, model: str) -> str:
    """`NIKON D70` from `NIKON CORPORATION` and `NIKON D70`; `Apple iPhone 4S` from its two."""
    make, model = _COMPANY.sub("", known_name(make)), known_name(model)
    if model and make.casefold().partition(" ")[0] in model.casefold():
        return model
    return f"{make} {model}".strip()


def known_name(text: str) -> str:
    """Without the placeholders that stand for a manual lens, such as `----` or `0.0 mm f/0.0`."""
    text = one_line(text[:100])
    return "" if _UNKNOWN.fullmatch(text) else text


def exposure_line(
    seconds: float | None, aperture: float | None, iso: float | None, focal_length: float | None
) -> str:
    parts = []
    if seconds and 1e-6 <= seconds <= 1e6:
        # Cameras count in fractions up to 1/4, and 1/2 and 1/3 are fractions to everyone.
        whole = seconds <= 0.25 or (seconds < 0.9 and abs(1 / seconds - round(1 / seconds)) < 0.02)
        parts.append(f"1/{round(1 / seconds)} s" if whole else f"{round(seconds, 1):g} s")
    if aperture and 0.5 <= aperture <= 1000:
        parts.append(f"f/{round(aperture, 2 if aperture < 1 else 1):g}")
    if iso and 1 <= iso <= 1e7:
        parts.append(f"ISO {round(iso)}")
    if focal_length and 0.1 <= focal_length <= 1e5:
        parts.append(f"{round(focal_length, 1):g} mm")
    return " · ".join(parts)


def parse_number(text: str) -> float | None:
    """A finite number, written as `2.8` or `28/10`."""
    numerator, _, denominator = text.partition("/")
    try:
        value = float(numerator) / float(denominator or 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None


def star_rating(value: float | None) -> int | None:
    return math.floor(value + 0.5) if value is not None and -1 <= value <= 5 else None
