"""The text files that users write."""

from json import detect_encoding
from pathlib import Path

from photogrove.errors import UsageError


def read_text(file: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, and with any line ends."""
    try:
        text = file.read_text(detect_encoding(file.read_bytes()))
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise UsageError(f"{file} is not in UTF-8: save it with that encoding.") from None
    if "\0" in text:  # as when PowerShell's `>>` adds UTF-16 to a file in UTF-8
        raise UsageError(f"{file} mixes encodings, or is not text: write it again in UTF-8.")
    return text
