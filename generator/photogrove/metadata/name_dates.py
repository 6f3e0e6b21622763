"""The dates that phones, messengers and screenshot tools put in file names."""

import re
import unicodedata
from datetime import UTC

from msgspec.structs import replace

from photogrove.metadata.dates import from_timestamp, is_believable, taken_from
from photogrove.photo import Taken

_TIME = r"""
    (?: (?: [-_.,\ t]{0,3} | [_\ ](?:[^\W\d_]{1,5}\.?[_\ ]){1,2} )   # `_`, ` at `, ` a las `
        (?: (?P<hour>\d\d|\d(?=[-_.:h\ ])) (?P<gap>[-_.:\ ]?)h? (?P<minute>\d\d) (?P=gap)m?
            (?P<second>\d\d) (?:[-_.]?(?P<fraction>\d{3}))? )
        (?: [\s_]?(?P<half>[ap])\.?\s?m(?![a-z]) | \d{0,3}(?!\d) )
    | (?!\d) )
"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_PATTERNS = (
    re.compile(
        r"(?<!\d)(?P<year>(?:18|19|20)\d\d)(?P<dash>[-_.\ ]?)(?P<month>\d\d)(?P=dash)(?P<day>\d\d)"
        + _TIME,
        _FLAGS,
    ),
    # With dots, and after Telegram's `@`, the day comes first. Elsewhere it depends on the country.
    re.compile(
        r"(?<![\d.])(?=\d\d\.|(?<=@))(?P<day>\d\d)[-.](?P<month>\d\d)[-.](?P<year>(?:19|20)\d\d)"
        + _TIME,
        _FLAGS,
    ),
)
# Chinese, Japanese and Korean put the half of the day before the time.
_HALF_FIRST = re.compile(r"(?:(?P<am>上午|午前|오전)|下午|午後|오후) ?(?P<time>\d\d?\.\d\d\.\d\d)")
_UNIX_TIME = re.compile(r"(?:FB_IMG_|mmexport|wx_camera_|microMsg\.)(1\d{12})(?!\d)")
# Eight digits of a hash, a UUID or a Flickr name can look like a date.
_IDENTIFIER = re.compile(
    r"^\d+_(?=\d*[a-f])[\da-f]{10}(?:_[a-z])?\.|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
    r"|(?<![\da-f])(?=\d*[a-f]+\d+[a-f])[\da-f]{16,}",
    re.IGNORECASE,
)


def date_in_name(name: str) -> Taken | None:
    if match := _UNIX_TIME.match(name):
        return from_timestamp(int(match[1]) / 1000, "name")
    if not any(pattern.search(name) for pattern in _PATTERNS):
        return None
    name = _IDENTIFIER.sub("#", unicodedata.normalize("NFC", name))
    name = _HALF_FIRST.sub(lambda found: found["time"] + (" AM" if found["am"] else " PM"), name)
    for pattern in _PATTERNS:
        for match in pattern.finditer(name):
            parts = match.groupdict()
            # Six digits after a date may be a counter, and then the day still holds.
            taken = taken_from(parts, "name") or taken_from({**parts, "hour": None}, "name")
            if taken and is_believable(taken):
                if name.startswith("PXL_") and taken.precision == "time":  # Pixels name in UTC
                    return replace(taken, moment=taken.moment.replace(tzinfo=UTC))
                return taken
    return None
