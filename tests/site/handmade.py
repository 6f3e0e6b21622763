"""Sites made up without any image file, for tests and benchmarks of the data."""

import random
from datetime import datetime, timedelta
from itertools import groupby

import numpy as np

from photogrove.albums.album import Album, Trip
from photogrove.index.index import Index
from photogrove.photo import Details, Photo, Picture, Taken
from photogrove.photos.recipe import Recipe
from photogrove.site.content import Appearance, SiteContent
from photogrove.site.render import render_site

CAMERAS = ["Canon EOS R6", "NIKON D750", "Apple iPhone 13", "FUJIFILM X-T4"]
PLACES = ["Lisbon", "Zürich", "Kraków", "Garden", "Harbour", "Wedding", "Birthday", "Skye"]
SUBJECTS = ["dog", "sunset", "bridge", "market", "cake", "boats", "snow", "picnic", "old town"]
SHAPES = [(4032, 3024), (3024, 4032), (6000, 4000), (384, 256)]


def make_photos(count, seed=0):
    """Outings of about 30 photos, a folder each, in the order taken. A tenth have captions."""
    chance = random.Random(seed)
    moment, photos = datetime(2005, 1, 1), []
    hours_between = min(240, 4_000_000 / (count + 1))
    for number in range(count):
        if number == 0 or chance.random() < 1 / 30:
            moment += timedelta(hours=chance.expovariate(1 / hours_between))
            folder = f"{moment:%Y/%m-%d} {chance.choice(PLACES)}"
            camera = chance.choice(CAMERAS)
        moment += timedelta(seconds=chance.randrange(1, 90))
        details = Details(
            Taken(moment, "exif"),
            caption=" and ".join(chance.sample(SUBJECTS, 2)) if chance.random() < 0.1 else "",
            camera=camera,
            exposure=f"1/{chance.choice([60, 250, 1000])} s · f/2.8 · ISO 100 · 35 mm",
            rating=chance.randrange(6) if chance.random() < 0.3 else None,
        )
        picture = Picture(*chance.choice(SHAPES), chance.getrandbits(24), chance.random())
        paths = (f"{folder}/IMG_{number:04}.JPG",)
        photos.append(Photo(f"{chance.getrandbits(64):016x}", paths, picture, details))
    return photos


def make_vectors(count, seed=0):
    """Clustered, with every twentieth photo a near-duplicate of the one before it."""
    rng = np.random.default_rng(seed)
    centres = np.random.default_rng(0).normal(size=(40, 16))
    vectors = centres[rng.integers(40, size=count)] + rng.normal(scale=0.5, size=(count, 16))
    vectors[1::20] = vectors[:-1:20] + 0.001
    return vectors.astype(np.float32)


def make_index(photos, **options):
    index = Index(threshold=0.01, **options)
    if photos:
        index.add([photo.id for photo in photos], make_vectors(len(photos)))
    return index


def content_of(photos, index=None, appearance=None, aliases=None):
    """An album for each run of photos in one folder, and a trip of each month with several."""
    by_id = {photo.id: photo for photo in photos}
    albums = []
    for folder, run in groupby(photos, lambda photo: "".join(photo.paths[:1]).rpartition("/")[0]):
        ids = [photo.id for photo in run]
        albums.append(Album(f"a{ids[0]}", folder or "Photos", ids[len(ids) // 2], ids))
    trips = []
    for month, run in groupby(albums, lambda album: album.title[:7]):
        first, *others = run
        if len(others) >= 2:
            ids = [album.id for album in (first, *others[:3])]
            trips.append(Trip(f"t{first.photos[0]}", f"Trip of {month}", first.cover, ids))
    return SiteContent(
        appearance or Appearance("Made up"),
        Recipe(),
        by_id,
        make_index(photos) if index is None else index,
        albums,
        trips,
        aliases or {},
    )


def make_content(count):
    return content_of(make_photos(count))


def render_files(content):
    """Every file of the site, by name."""
    files = {}
    files["index.html"] = render_site(content, files.__setitem__)
    return files


def write_site(content, folder):
    def put(name, data):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)

    put("index.html", render_site(content, put))
    return folder
