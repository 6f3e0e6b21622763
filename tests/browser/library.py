"""The collections that the browser tests look at."""

import numpy as np
from PIL import Image

from tests.project import Project, exif_taken, id_of, picture, xmp, xmp_list

SHAPES = [(96, 64), (96, 72), (64, 96), (96, 54)]
YEARS = range(2015, 2021)
MARKUP = '<img src=x onerror="alert(1)"> & </script>'
ODD_FOLDER = "Scans/Café #1 50%25 + more"
CATALOGUE = """file,date,title,caption,credit,shelf mark
harbour.jpg,1958-07,Harbour,"Boats, from the pier",Town archive,A 12
market.jpg,1961,Market day,,,A 13
"""


class Site:
    """A built site, and its export to check the pages against."""

    def __init__(self, project, **options):
        project.build(jobs=1, **options)
        self.project, self.folder = project, project.site
        export = project.export()
        self.root, self.graphs = export["root"], export["graphs"]
        self.albums, self.trips = export["albums"], export["trips"]
        self.photos = {photo["id"]: photo for photo in export["photos"]}

    def id_of(self, path):
        return id_of(self.project.photos / path)

    def nodes(self, graph=None):
        return self.graphs[graph or self.root]["nodes"]

    def under(self, node):
        if not node["child"]:
            return {node["representatives"][0]}
        return set().union(*map(self.under, self.nodes(node["child"])))

    def graph_of(self, photo):
        return next(id for id in self.graphs if any(n["id"] == photo for n in self.nodes(id)))

    def album_of(self, photo):
        return next(album for album in self.albums if photo in album["photos"])

    def neighbours(self, graph, node):
        pairs = [{edge["source"], edge["target"]} for edge in self.graphs[graph]["edges"]]
        return set().union(*(pair for pair in pairs if node in pair)) - {node}

    def where(self, test):
        return {id for id, photo in self.photos.items() if test(photo)}


def add_outing(project, folder, day, count):
    for shot in range(count):
        exif = exif_taken(f"{day} {10 + shot // 60}:{shot % 60:02}:00")
        name = f"{folder}/DSC_{day[-2:]}{shot:03}.jpg"
        project.add(name, SHAPES[shot % len(SHAPES)], exif=exif)


def add_look_alikes(project, folder, count):
    frame = np.asarray(picture(10_000, (64, 48)), np.float32)
    noise = np.random.default_rng(0)
    (project.photos / folder).mkdir()
    for number in range(count):
        pixels = (frame + noise.normal(0, 0.6, frame.shape)).clip(0, 255).round().astype(np.uint8)
        Image.fromarray(pixels).save(project.photos / folder / f"frame{number}.jpg", quality=95)


def family_library(root):
    """Outings and trips over six years, a long day, a burst, and a few well-described scans."""
    project = Project(root)
    for year in YEARS:
        add_outing(project, f"{year}/Garden", f"{year}:03:10", 6)
        for day in (11, 12, 13):
            add_outing(project, f"{year}/Coast", f"{year}:07:{day}", 6)
        add_outing(project, f"{year}/Woods", f"{year}:11:20", 6)
    add_outing(project, "Wedding", "2021:05:22", 200)
    add_look_alikes(project, "Burst", 9)

    exif = exif_taken("2022:02:03 14:15:16")
    exif.update({0x010F: "Voigtlander", 0x0110: "Bessa R"})
    described = (
        "<xmp:Rating>4</xmp:Rating>"
        + xmp_list("dc:subject", "lighthouse")
        + xmp_list("dc:description", MARKUP.replace("&", "&amp;").replace("<", "&lt;"))
    )
    project.add(f"{ODD_FOLDER}/Crème brûlée.jpg", (900, 600), exif=exif, xmp=xmp(described))
    project.add("Scans/harbour.jpg")
    project.add("Scans/market.jpg")
    Image.new("RGB", (96, 64), "#d02020").save(project.photos / "Scans/postbox.jpg")
    (root / "catalogue.csv").write_text(CATALOGUE, "utf-8")
    return Site(
        project,
        title="Our years",
        description="Seven summers by the sea",
        author="The family",
        licence="CC BY 4.0",
        metadata=root / "catalogue.csv",
        columns=["shelf mark"],
        show=["keywords", "credits"],
    )
