"""What the search finds, in Chromium."""

import json
import random
import re
from datetime import datetime

import pytest
from msgspec.structs import replace as edit

from photogrove.photo import Details, Taken
from photogrove.site.colours import COLOUR_NAMES, name_colours
from tests.browser.data_layer import open_data_layer
from tests.site.handmade import content_of, make_index, make_photos

FIND = "async query => ids((await searchPhotos(query)).photos)"


def dated(*parts, precision="time"):
    return Details(Taken(datetime(*parts), "catalogue", precision))


SAMPLES = {
    "cafe": ("Cafe\u0301 Crème.jpg", Details()),
    "street": ("Straße/Łódź.jpg", Details()),
    "greek": ("p.jpg", Details(caption="ΟΔΟΣ Αθηνάς\nsecond line")),
    "russian": ("p.jpg", Details(title="Ёлка в Москве")),
    "japanese": ("東京タワーの夜景.jpg", Details()),
    "korean": ("p.jpg", Details(caption="서울에서")),
    "hindi": ("p.jpg", Details(caption="दिल्ली शहर")),
    "arabic": ("p.jpg", Details(caption="مَدْرَسَة")),
    "emoji": ("party🎉❤\ufe0f.jpg", Details()),
    "signs": ("what? #1 %28 (c++).jpg", Details()),
    "quote": ("p.jpg", Details(caption="Gran’s <b>__proto__</b>")),
    "numbered": ("DSC4321.jpg", Details(camera="NIKON D750", lens="Nikkor 50mm")),
    "archive": ("p.jpg", Details(keywords=("harbour",), credit="Lumen", fields=(("Box", "K7"),))),
    "july 2": ("p.jpg", dated(2019, 7, 2)),
    "july 12": ("p.jpg", dated(2019, 7, 12)),
    "july 21": ("p.jpg", dated(2019, 7, 21)),
    "next july": ("p.jpg", dated(2020, 7, 5)),
    "a year": ("p.jpg", dated(1958, 1, 1, precision="year")),
    "a month": ("p.jpg", dated(1961, 3, 1, precision="month")),
}
JULY = ["july 2", "july 12", "july 21"]
QUERIES = [
    ("CAFÉ creme", ["cafe"]),
    ("  crè  ", ["cafe"]),
    ("afe", []),
    ("cafe lodz", []),
    ("strasse lodz", ["street"]),
    ("οδος αθη", ["greek"]),
    ("second", ["greek"]),
    ("елка моск", ["russian"]),
    ("оскв", []),
    ("タワー", ["japanese"]),
    ("夜景", ["japanese"]),
    ("서우", ["korean"]),
    ("दिल्ली", ["hindi"]),
    ("مدرسة", ["arabic"]),
    ("🎉", ["emoji"]),
    ("❤", ["emoji"]),
    *((words, ["signs"]) for words in ("?", "#", "%28", "c++", "(", "what?")),
    *((words, ["quote"]) for words in ("gran's", "<b>", "__proto__")),
    *((words, []) for words in (".*", "\\", "[", "constructor", "321", "box")),
    *((words, ["numbered"]) for words in ("4321", "dsc43", "DSC_4321.JPG", "nikon d750", "50mm")),
    *((words, ["archive"]) for words in ("harb", "lumen", "k7")),
    *((words, JULY) for words in ("july 2019", "2019 Jul", "July, 2019", "2019-07", "2019/07")),
    *((words, ["july 2"]) for words in ("2 july", "2nd jul 2019", "July 2, 2019", "2019-07-02")),
    ("july", [*JULY, "next july"]),
    ("1958", ["a year"]),
    ("january", []),
    ("march 1961", ["a month"]),
    ("1 march", []),
]


@pytest.fixture(scope="module")
def find_samples(browser, tmp_path_factory):
    photos = [
        edit(photo, paths=(path,), details=details)
        for photo, (path, details) in zip(make_photos(len(SAMPLES)), SAMPLES.values(), strict=True)
    ]
    names = {photo.id: name for photo, name in zip(photos, SAMPLES, strict=True)}
    page = open_data_layer(browser, content_of(photos), tmp_path_factory.mktemp("samples"))
    yield lambda query: [names[photo_id] for photo_id in page.evaluate(FIND, query)]
    page.close()


@pytest.mark.parametrize(("words", "expected"), QUERIES)
def test_words(find_samples, words, expected):
    assert find_samples({"words": words}) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"from": "2019-07-12", "to": "2019-07-21"}, ["july 12", "july 21"]),
        ({"from": "2019", "to": "2019"}, JULY),
        ({"from": "2019-08"}, ["next july"]),
        ({"to": "1961-02"}, ["a year"]),
        ({"from": "1958-06-01", "to": "1961-03-09"}, ["a year", "a month"]),
        ({"words": "", "from": "", "to": ""}, list(SAMPLES)),
    ],
)
def test_date_ranges(find_samples, query, expected):
    assert find_samples(query) == expected


def slow_search(photos, query):
    colours = name_colours([photo.picture.colour for photo in photos])
    for photo, colour in zip(photos, colours, strict=True):
        details, moment = photo.details, photo.details.taken.moment
        text = f"{photo.paths[0]} {details.caption} {details.camera} {moment:%F %B} {moment.day}"
        words = re.findall(r"[^\W\d_]+|\d+", text.lower())
        if (
            all(any(word.startswith(typed) for word in words) for typed in query["words"].split())
            and (details.rating or 0) >= query.get("rating", 0)
            and query.get("colour") in (None, COLOUR_NAMES[colour])
            and f"{moment:%Y-%m}" >= query.get("from", "")
        ):
            yield photo.id


def test_results_and_counts_equal_a_slow_search(browser, tmp_path, monkeypatch):
    monkeypatch.setattr("photogrove.site.search._HOMES_PER_FILE", 256)
    photos = make_photos(1200)
    content = content_of(photos, make_index(photos, branching=8, leaf_size=12))
    page = open_data_layer(browser, content, tmp_path)
    graphs = list(content.index.graphs())
    page.evaluate(
        "async ids => { window.graphs = await Promise.all(ids.map(loadGraph)) }",
        [graph.id for graph in graphs],
    )
    chance = random.Random(1)
    vocabulary = ["dog", "su", "canon", "eos", "lisbon", "w", "2005", "011", "img", "march", "b"]
    filters = [{}, {}, {"rating": 3}, {"colour": "green"}, {"from": "2005-09"}]
    totals = []
    for _ in range(20):
        words = " ".join(chance.sample(vocabulary, chance.choice([0, 1, 1, 2])))
        query = {"words": words, **chance.choice(filters)}
        expected = list(slow_search(photos, query))
        answer = page.evaluate(
            """async query => {
                const {photos, countsIn} = await searchPhotos(query);
                const found = await ids(photos);
                const counts = await Promise.all(graphs.map(countsIn));
                return JSON.stringify([found, await photos.indexOf(found.at(-1) ?? ""), counts]);
            }""",
            query,
        )
        found, last, counts = json.loads(answer)
        assert (found, last) == (expected, len(expected) - 1)
        under = dict.fromkeys(expected, 1)
        for graph, found_counts in zip(graphs, counts, strict=True):
            assert found_counts == [under.get(node.id, 0) for node in graph.nodes]
            under[graph.id] = sum(found_counts)
        totals.append(len(expected))
    assert sum(0 < total < len(photos) for total in totals) >= 10
    page.close()
