"""A folder of generated photos with its site, driven as a user would."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from xxhash import xxh3_64_hexdigest

import photogrove
from photogrove.export.export import export

COMMAND = [sys.executable, "-m", "photogrove"]


def picture(seed, size=(96, 64)):
    """Smooth, colourful, and unlike that of any other seed."""
    coarse = np.random.default_rng(seed).integers(0, 256, (3, 4, 3), np.uint8)
    return Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC)


def exif_taken(moment):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = moment
    return exif


def xmp(properties):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"'
        ' xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/"'
        f' xmlns:aux="http://ns.adobe.com/exif/1.0/aux/">{properties}</rdf:Description>'
        "</rdf:RDF></x:xmpmeta>"
    ).encode()


def xmp_list(name, *items):
    members = "".join(f"<rdf:li>{item}</rdf:li>" for item in items)
    kind = "Alt" if name in ("dc:description", "dc:title", "dc:rights") else "Bag"
    return f"<{name}><rdf:{kind}>{members}</rdf:{kind}></{name}>"


def id_of(file):
    return xxh3_64_hexdigest(Path(file).read_bytes())


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Project:
    def __init__(self, root):
        self.root, self.photos, self.site = root, root / "photos", root / "site"
        self.photos.mkdir(parents=True)
        self._seed = 0

    def add(self, path, size=(96, 64), **options):
        """A new photo at this path under `photos`."""
        self._seed += 1
        file = Path(os.path.normpath(self.photos / path))
        file.parent.mkdir(parents=True, exist_ok=True)
        picture(self._seed, size).save(file, **options)
        return file

    def add_many(self, count, folder=".", **options):
        return [self.add(f"{folder}/IMG_{self._seed:04}.jpg", **options) for _ in range(count)]

    def build(self, photos=None, **options):
        return photogrove.build(photos or self.photos, self.site, **options)

    def run(self, *arguments, **options):
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.root, capture_output=True, encoding="utf-8", timeout=300, **options
        )

    def export(self, state=None):
        export(self.site, state, "json", self.root / "export.json")
        return json.loads((self.root / "export.json").read_bytes())

    def paths(self):
        return sorted(path for photo in self.export()["photos"] for path in photo["paths"])

    def mentions(self, text):
        """The site's files that hold this text, in their name or their bytes."""
        forms = [text.lower().encode(encoding) for encoding in ("utf-8", "utf-16-le")]
        return [
            name
            for name, data in contents(self.site).items()
            if any(form in (name.encode() + data).lower() for form in forms)
        ]

    def environment_with(self, hook):
        """Variables under which every Python process calls `hook(path)` before opening a file."""
        folder = self.root / f"hook-{hashlib.sha256(hook.encode()).hexdigest()[:8]}"
        folder.mkdir(exist_ok=True)
        watch = "sys.addaudithook(lambda event, a: event == 'open' and hook(str(a[0])))"
        (folder / "sitecustomize.py").write_text(f"import os, sys\n{hook}\n{watch}\n")
        paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
        return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
