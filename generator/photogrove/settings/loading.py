"""Settings from photogrove.toml and from flags or keywords, which win."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from photogrove.errors import UsageError
from photogrove.settings.options import OPTIONS, Settings, spelt
from photogrove.settings.values import suggestion
from photogrove.text_file import read_text

SETTINGS_FILE = "photogrove.toml"


def load_settings(given: Mapping[str, object], file: Path | None = None) -> Settings:
    """`given` holds None for what was not given. `file` defaults to one in the current folder."""
    if file is None and Path(SETTINGS_FILE).exists():
        file = Path(SETTINGS_FILE)
    stored = _read_values(_read_table(file), f"{file}: ", file.parent) if file else {}
    chosen = _read_values({k: v for k, v in given.items() if v is not None}, "", Path())
    # A flag that keeps one more thing private must not publish what the file keeps private.
    for name in {"exclude", "exclude_keyword", "hide"} & stored.keys() & chosen.keys():
        chosen[name] = stored[name] + chosen[name] if chosen[name] else ()
    settings = Settings(**stored | chosen)
    if "descriptor" in chosen and "vectors" not in chosen:
        settings = replace(settings, vectors=None)
    if settings.columns and not settings.metadata:
        raise UsageError("columns are read from a catalogue: name it with --metadata FILE.")
    return settings


def _read_table(file: Path) -> dict[str, Any]:
    text = read_text(file)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = ""
        if "\N{NO-BREAK SPACE}" in text:
            advice = " It has no-break spaces, as text from a web page does: type plain ones."
        elif "\\" in text:
            advice = " A path with backslashes needs 'single quotes'."
        elif "“" in text or "”" in text:
            advice = ' Text needs "straight quotes", not “curly” ones.'
        elif re.search(r"^[\w-]+ *= *(?!true\b|false\b)\d*[^\W\d]", text, re.MULTILINE):
            advice = ' Text needs "quotes".'
        raise UsageError(f"{file} is not valid TOML: {error}.{advice}") from None


def _read_values(raw: Mapping[str, object], origin: str, base: Path) -> dict[str, Any]:
    """Check each value. Paths are taken from `base`."""
    read: dict[str, Any] = {}
    for key, value in raw.items():
        name = key.replace("-", "_")
        if name not in OPTIONS:
            nearest = suggestion(spelt(key), map(spelt, OPTIONS))
            raise UsageError(f"{origin}{key!r} is not a setting.{nearest}")
        if name in read:
            raise UsageError(f"{origin}{spelt(name)} is set twice.")
        try:
            read[name] = _rooted(OPTIONS[name].read(value), base)
        except ValueError as error:
            only = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
            shown = f"cannot be {only!r}" if isinstance(only, str) else "is wrong"
            raise UsageError(f"{origin}{spelt(name)} {shown}: {error}") from None
    return read


def _rooted(value: object, base: Path) -> object:
    if isinstance(value, tuple):
        return tuple(_rooted(each, base) for each in value)
    return base / value if isinstance(value, Path) else value
