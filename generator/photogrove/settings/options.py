"""Every option, once: the flags, the keywords and the settings file all follow from this class."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from photogrove.albums.album import AlbumEdit, AlbumMethod
from photogrove.describe.descriptor import DescriptorName
from photogrove.photos.recipe import ImageFormat, Recipe
from photogrove.settings import values

TreeMethod = Literal["refined", "paper"]
StartView = Literal["map", "albums"]


class Option(NamedTuple):
    section: str
    read: Callable[[object], object]
    metavar: str
    """What the flag takes. Empty for a switch."""
    help: str
    example: str
    """A value in TOML."""


def _section(name: str) -> Callable[..., Any]:
    def option(default: object, *details: Any) -> Any:
        return field(default=default, metadata={"option": Option(name, *details)})

    return option


def _choice(choices: object) -> tuple[Callable[[object], str], str]:
    return values.one_of(*get_args(choices)), "|".join(get_args(choices))


_everyday = _section("Everyday")
_selection = _section("What is published")
_look = _section("Look")
_images = _section("Images")
_grouping = _section("Map and albums")
_running = _section("Running")

_PREVIEW = Recipe().preview


@dataclass(frozen=True)
class Settings:
    # fmt: off
    photos: tuple[Path, ...] = _everyday(
        (), values.paths, "PHOTOS", "The folders of photos.", '["photos"]')
    output: Path = _everyday(
        Path("site"), values.path, "SITE", "The site's folder. Default: site.", '"site"')
    title: str | None = _everyday(
        None, values.text, "TEXT", "The site's title. Default: the photo folder's name.",
        '"Our photos"')
    open: bool = _everyday(
        False, values.switch, "", "Open the site in a browser afterwards.", "true")
    max_size: int | None = _everyday(
        None, values.byte_size, "SIZE", "Make the images small enough for the site to fit this.",
        '"1GB"')

    exclude: tuple[str, ...] = _selection(
        (), values.patterns, "GLOB", "Leave out what matches, as a line of .photogroveignore does.",
        '["private/", "*.png"]')
    min_rating: int = _selection(
        0, values.whole_number(0, 5), "N", "Leave out photos with fewer stars, or none.", "3")
    keyword: tuple[str, ...] = _selection(
        (), values.words, "WORDS", "Publish only photos with one of these keywords.",
        '["portfolio"]')
    exclude_keyword: tuple[str, ...] = _selection(
        (), values.words, "WORDS", "Leave out photos with any of these keywords.", '["private"]')
    hide: tuple[str, ...] = _selection(
        (), values.some_of("names", "dates", "captions", "camera"), "FIELDS",
        "Keep out any of names,dates,captions,camera. GPS is never published.",
        '["names", "camera"]')
    show: tuple[str, ...] = _selection(
        (), values.some_of("keywords", "credits"), "FIELDS",
        "Also publish any of: keywords, credits. They often name people.", '["credits"]')
    metadata: Path | None = _selection(
        None, values.path, "FILE", "A CSV file of dates, titles, captions and credits, by photo.",
        '"catalogue.csv"')
    columns: tuple[str, ...] = _selection(
        (), values.words, "HEADINGS", "Further columns of that file to show and search.",
        '["place", "shelf mark"]')

    description: str = _look(
        "", values.text, "TEXT", "A line about the site, also for link previews.",
        '"Twenty years of walks"')
    author: str = _look("", values.text, "TEXT", "Whose photos these are.", '"Your name"')
    licence: str = _look("", values.text, "TEXT", "The terms of use.", '"CC BY 4.0"')
    accent: str | None = _look(None, values.colour, "COLOUR", "The accent colour.", '"#2f7d5b"')
    start: StartView = _look(
        "map", *_choice(StartView), "The view that the site opens on. Default: map.", '"albums"')
    css: Path | None = _look(
        None, values.path, "FILE", "A stylesheet to add after ours.", '"extra.css"')
    templates: Path | None = _look(
        None, values.path, "DIR", "A folder of Jinja templates that override ours.", '"templates"')
    url: str | None = _look(
        None, values.address, "URL", "The published address, for the picture in link previews.",
        '"https://example.org/photos/"')
    indexable: bool = _look(False, values.switch, "", "Let search engines list the site.", "true")

    preview_size: int = _images(
        _PREVIEW.size, values.whole_number(64, 16000), "PX",
        f"The long side of the large image. Default: {_PREVIEW.size}.", "2400")
    image_format: ImageFormat = _images(
        _PREVIEW.format, *_choice(ImageFormat),
        "JPEG, the default, is the quickest to make; AVIF is the smallest.", '"avif"')
    quality: int | None = _images(
        None, values.whole_number(1, 100), "N",
        "The images' quality, from 1 to 100. The default suits the format.", "90")

    descriptor: DescriptorName = _grouping(
        "visual", *_choice(DescriptorName), 'What "similar" means. Default: visual.', '"semantic"')
    model_folder: Path | None = _grouping(
        None, values.path, "DIR", "A folder with the semantic model, in place of its download.",
        '"dinov2-small"')
    vectors: Path | None = _grouping(
        None, values.path, "FILE", "Your own descriptors, as .npz or CSV.", '"vectors.npz"')
    tree: TreeMethod = _grouping(
        "refined", *_choice(TreeMethod), "How the tree is built. Default: refined.", '"paper"')
    branching: int = _grouping(
        50, values.whole_number(2, 1000), "B", "The most groups on a screen. Default: 50.", "30")
    leaf_size: int = _grouping(
        50, values.whole_number(2, 1000), "L", "The most photos on a screen. Default: 50.", "30")
    threshold: float | None = _grouping(
        None, values.distance, "T",
        "The radius of a stack. The default gathers near-duplicates.", "0.0")
    albums: AlbumMethod = _grouping(
        "auto", *_choice(AlbumMethod), "How albums form. Default: auto.", '"folders"')
    album_gap: timedelta = _grouping(
        timedelta(hours=1), values.duration, "TIME",
        "The pause that ends an album, for time and combined. Default: 1h.", '"3h"')
    album_size: int = _grouping(
        8, values.whole_number(1, 1_000_000), "N",
        "The average album, where content decides. Default: 8.", "12")

    allow_removal: bool = _running(
        False, values.switch, "", "Accept that a photo folder has become empty or is gone.", "true")
    jobs: int | None = _running(
        None, values.whole_number(1, 1024), "N", "Worker processes. Default: one a core.", "4")
    scheduler: str | None = _running(
        None, values.text, "ADDRESS", "Read the photos on this Dask cluster.",
        '"tcp://127.0.0.1:8786"')
    state: Path | None = _running(
        None, values.path, "DIR", "The private cache and index. Default: in your data directory.",
        '"~/photogrove-state"')
    strict: bool = _running(False, values.switch, "", "Fail when any file was skipped.", "true")
    json: bool = _running(False, values.switch, "", "Print the report as JSON.", "true")

    album: tuple[AlbumEdit, ...] = _section("Album edits")(
        (), values.album_edits, "TABLE", "Each names an album by one of its photos.",
        '[[album]]\nphoto = "2019/IMG_0042.jpg"\ntitle = "First day at the sea"')
    # fmt: on


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Settings)}


def spelt(name: str) -> str:
    """An option's name as flags and the settings file spell it."""
    return name.replace("_", "-")
