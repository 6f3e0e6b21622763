"""What a build did, as a record and in words."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

_MOST_LISTED = 20


class Skipped(Struct, frozen=True, order=True):
    path: str
    reason: str


class Report(Struct, frozen=True, kw_only=True):
    site: str
    """The path of index.html."""
    photos: int
    albums: int
    trips: int
    added: int
    removed: int
    decoded: int
    skipped: int
    files_written: int
    size: int
    """Of the whole site, in bytes."""
    images: str
    """The previews' format, size and quality."""
    skipped_files: list[Skipped]
    left_out: dict[str, int]
    """How many files were left out on purpose, by cause."""
    warnings: list[str]

    def without_work(self) -> "Report":
        """As a build that finds nothing to do would give it."""
        return replace(self, added=0, removed=0, decoded=0, files_written=0)

    def problems(self) -> list[str]:
        """A line for each warning and skipped file."""
        lines = [f"Skipped {each.path}: {each.reason}" for each in self.skipped_files]
        if len(lines) > _MOST_LISTED:
            lines[_MOST_LISTED:] = [f"Skipped {len(lines) - _MOST_LISTED:,} more: see --json."]
        return [one_line(line) for line in [f"Warning: {w}" for w in self.warnings] + lines]

    def summary(self) -> str:
        contents = f"{counted(self.photos, 'photo')} in {counted(self.albums, 'album')}"
        if self.trips:
            contents += f" and {counted(self.trips, 'trip')}"
        changes = "Nothing changed."
        if self.files_written:
            written = counted(self.files_written, "file")
            changes = f"{self.added:,} added, {self.removed:,} removed; wrote {written}."
        lines = [f"{contents}. {changes}"]
        if self.skipped:
            lines.append(f"Skipped: {counted(self.skipped, 'file')}, named above.")
        if self.left_out:
            causes = ", ".join(f"{count:,} {cause}" for cause, count in self.left_out.items())
            lines.append(f"Left out: {causes}.")
        lines += [f"Size: {readable_size(self.size)} ({self.images}).", f"Open {self.site}"]
        return "\n".join(lines)

    @property
    def url(self) -> str:
        return Path(self.site).as_uri()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def readable_size(size: float) -> str:
    for unit, scale in [("GB", 1e9), ("MB", 1e6)]:
        if size >= scale:
            return f"{size / scale:.{2 if size < 10 * scale else 1}f} {unit}"
    return f"{size / 1e3:.0f} kB"


def one_line(text: str) -> str:
    """A file's name may hold control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)
