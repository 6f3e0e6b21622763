"""Details from IPTC's older, binary form (IIM), which agencies and Picasa wrote."""

from photogrove.metadata.dates import capture_date
from photogrove.metadata.keywords import keyword_list
from photogrove.metadata.text import credit_line, decode, one_line, written_text
from photogrove.photo import Details

_TITLE, _KEYWORD, _DATE, _TIME, _CREATOR = 5, 25, 55, 60, 80
_HEADLINE, _CREDIT, _RIGHTS, _CAPTION = 105, 110, 116, 120
_MARKER, _APPLICATION_RECORD = 0x1C, 2


def iptc_details(data: bytes) -> Details:
    values = _datasets(data)

    def text(number: int) -> str:
        return ", ".join(values.get(number, ()))

    day, time = text(_DATE), text(_TIME)
    return Details(
        taken=capture_date("iptc", f"{day}T{time}", day),
        title=one_line(written_text(text(_TITLE), text(_HEADLINE))),
        caption=written_text(text(_CAPTION)),
        credit=credit_line(text(_CREATOR) or text(_CREDIT), text(_RIGHTS)),
        keywords=keyword_list(values.get(_KEYWORD, ())),
    )


def _datasets(data: bytes) -> dict[int, list[str]]:
    """Each dataset is a marker, a record, a number, a length and a value. Damage ends the list."""
    values: dict[int, list[str]] = {}
    start = 0
    while start + 5 <= len(data) and data[start] == _MARKER:
        record, number = data[start + 1 : start + 3]
        size = int.from_bytes(data[start + 3 : start + 5])
        start += 5
        if size & 0x8000:  # a long value, whose length takes this many bytes
            digits = size & 0x7FFF
            size = int.from_bytes(data[start : start + digits])
            start += digits
        if record == _APPLICATION_RECORD and start + size <= len(data):
            values.setdefault(number, []).append(decode(data[start : start + size]).strip("\0 "))
        start += size
    return values
