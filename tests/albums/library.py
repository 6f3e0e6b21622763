"""Generated photo libraries, with no pixels."""

import hashlib
from datetime import datetime, timedelta

import numpy as np

from photogrove.albums.arrange import arrange
from photogrove.photo import Details, Photo, Picture, Taken

START = datetime(2019, 7, 1, 9)
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


class Library:
    """Photos of one scene have like colours and vectors, as far as `spread` lets them."""

    def __init__(self, seed=0):
        self.rng = np.random.default_rng(seed)
        self.photos = []
        self.vectors = {}
        self.histograms = {}

    def add(self, moments, *, paths=None, folder="", precision="time", spread=0.5, **details):
        """Add one scene, with a photo for each moment (None for no date). Returns the ids."""
        scene = self.rng.normal(size=24)
        ids = []
        for place, moment in enumerate(moments):
            number = len(self.photos)
            photo_id = hashlib.sha256(str(number).encode()).hexdigest()[:16]
            path = paths[place] if paths else f"{folder}/IMG_{number:04}.jpg".lstrip("/")
            taken = moment and Taken(moment, "exif", precision)
            picture = Picture(400, 300, 0, 0.5)
            self.photos.append(Photo(photo_id, (path,), picture, Details(taken, **details)))
            vector = scene + spread * self.rng.normal(size=24)
            self.vectors[photo_id] = vector.astype(np.float32)
            self.histograms[photo_id] = np.resize(10 * np.exp(vector), 256).astype(np.float32)
            ids.append(photo_id)
        return ids

    def outing(self, start, count, minutes=10, **options):
        """A scene whose photos are `minutes` apart on average."""
        offsets = np.cumsum([0, *self.rng.exponential(60 * minutes, count - 1)])
        return self.add([start + timedelta(seconds=int(s)) for s in offsets], **options)

    def arrange(self, method="auto", **options):
        return arrange(
            self.photos,
            method=method,
            histograms=lambda ids: np.array([self.histograms[i] for i in ids]),
            vectors=lambda ids: np.array([self.vectors[i] for i in ids]),
            **{"gap": HOUR, "size": 8, **options},
        )

    def albums(self, method="auto", **options):
        return [album.photos for album in self.arrange(method, **options).albums]

    def trips(self, **options):
        """The photos of each trip."""
        result = self.arrange(**options)
        photos = {album.id: album.photos for album in result.albums}
        return [[p for album in trip.albums for p in photos[album]] for trip in result.trips]

    def titles(self, method="auto", **options):
        return [album.title for album in self.arrange(method, **options).albums]
