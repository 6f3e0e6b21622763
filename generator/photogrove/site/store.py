"""Files named by their content, so that a name never changes its meaning."""

from collections.abc import Callable

from msgspec.json import Encoder
from xxhash import xxh3_64_hexdigest

Put = Callable[[str, bytes], None]


class Store:
    """Hands each distinct file to `put`, once."""

    def __init__(self, put: Put) -> None:
        self._put = put
        self._names: set[str] = set()
        self._encode = Encoder().encode

    def add_data(self, value: object) -> str:
        """Store JSON as a script, which a page may load even from a disk. Returns its hash."""
        script = b"photogroveData(%b)\n" % self._encode(value)
        digest = xxh3_64_hexdigest(script)
        self._add(f"data/{digest[:2]}/{digest}.js", script)
        return digest

    def add_asset(self, stem: str, suffix: str, text: str) -> str:
        """Returns the file's address, relative to the entry page."""
        data = text.encode()
        name = f"assets/{stem}-{xxh3_64_hexdigest(data)}{suffix}"
        self._add(name, data)
        return name

    def _add(self, name: str, data: bytes) -> None:
        if name not in self._names:
            self._names.add(name)
            self._put(name, data)
