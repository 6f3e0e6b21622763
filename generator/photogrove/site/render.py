"""From what a site shows to its files. docs/site-data.md describes them."""

import msgspec

from photogrove.photos.recipe import image_name
from photogrove.site.albums import write_albums
from photogrove.site.colours import COLOUR_NAMES, name_colours
from photogrove.site.content import SiteContent
from photogrove.site.folders import write_folders
from photogrove.site.graphs import write_map
from photogrove.site.page import render_page
from photogrove.site.photos import write_photos
from photogrove.site.roll import Roll, date_range
from photogrove.site.search import write_search
from photogrove.site.store import Put, Store


def render_site(content: SiteContent, put: Put) -> bytes:
    """Call `put(name, data)` once for each file under data/ and assets/, and return index.html."""
    store = Store(put)
    manifest = _write_data(store, content)
    return render_page(
        store,
        content.appearance,
        manifest=msgspec.json.encode(manifest).decode(),
        photo_count=len(content.photos),
        cover=_cover_image(content),
    )


def _cover_image(content: SiteContent) -> str | None:
    """For link previews: the cover of the largest album."""
    if not content.albums:
        return None
    cover = content.photos[max(content.albums, key=lambda album: len(album.photos)).cover]
    return image_name(
        cover.id, content.recipe.preview_of(cover.picture.width, cover.picture.height)
    )


def _write_data(store: Store, content: SiteContent) -> dict[str, object]:
    """Returns the manifest, from which every data file can be reached."""
    roll = Roll(content)
    colours = name_colours([tile.colour for tile in roll.tiles])
    graphs, homes = write_map(store, content.index, roll)
    albums, timeline = write_albums(store, content.albums, content.trips, roll)
    tables = {
        **graphs,
        "albums": albums,
        **write_photos(store, roll, homes, content.aliases),
        **write_folders(store, roll),
        **write_search(store, roll, homes, colours),
    }
    first_date, last_date = date_range(roll.dates)
    return {
        "facts": {
            "title": content.appearance.title,
            "start": content.appearance.start,
            "root": content.index.root,
            "counts": {
                "photos": len(roll.ids),
                "albums": len(content.albums),
                "trips": len(content.trips),
                "folders": tables["subfolders"].top.rows,
            },
            "has": {
                "names": any(photo.paths for photo in roll.photos),
                "dates": bool(first_date),
                "ratings": any(photo.details.rating for photo in roll.photos),
            },
            "firstDate": first_date,
            "lastDate": last_date,
            "colours": [name for code, name in enumerate(COLOUR_NAMES) if code in colours],
        },
        "colourCodes": COLOUR_NAMES,
        "images": {
            "thumbnail": content.recipe.thumbnail.ending,
            "preview": content.recipe.preview.ending,
            "thumbnailSize": content.recipe.thumbnail.size,
        },
        "timeline": timeline,
        "tables": tables,
    }
