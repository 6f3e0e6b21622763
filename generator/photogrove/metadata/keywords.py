"""Keywords, however a program joins them. A filter that misses one publishes a photo."""

import re
from collections.abc import Iterable

from photogrove.metadata.text import one_line
from photogrove.photo import Details

MAX_KEYWORDS = 500

_JOINTS = re.compile("[,;|]")
_BOOKKEEPING = ("darktable|", "_Digikam_Internal_Tags_|")


def keyword_list(texts: Iterable[str]) -> tuple[str, ...]:
    """Each text is a keyword, a list such as `a, b`, or a hierarchy such as `People|Anna`."""
    words = (w for text in texts if not text.startswith(_BOOKKEEPING) for w in _JOINTS.split(text))
    return _distinct(filter(None, map(one_line, words)))


def all_keywords(*sources: Details) -> tuple[str, ...]:
    """Each program writes to its own place, so no source has the whole list."""
    return _distinct(word for source in sources for word in source.keywords)


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))[:MAX_KEYWORDS]
