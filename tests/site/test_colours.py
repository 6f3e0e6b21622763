import pytest
from PIL import ImageColor

from photogrove.site.colours import COLOUR_NAMES, name_colours

CSS_COLOURS = {
    "red": ["red", "crimson", "firebrick", "darkred"],
    "orange": ["orange", "darkorange", "coral"],
    "yellow": ["yellow", "gold", "khaki"],
    "green": ["green", "forestgreen", "olivedrab", "darkolivegreen", "lightgreen"],
    "teal": ["teal", "turquoise"],
    "blue": ["blue", "navy", "skyblue", "steelblue"],
    "purple": ["rebeccapurple", "indigo", "darkviolet", "purple"],
    "pink": ["pink", "hotpink", "deeppink"],
    "brown": ["saddlebrown", "sienna", "tan"],
    "black": ["black"],
    "grey": ["grey", "dimgrey", "silver"],
    "white": ["white", "snow", "ivory"],
}


@pytest.mark.parametrize("name", COLOUR_NAMES)
def test_css_colours_get_their_everyday_names(name):
    colours = [int.from_bytes(bytes(ImageColor.getrgb(css))) for css in CSS_COLOURS[name]]
    assert [COLOUR_NAMES[code] for code in name_colours(colours)] == [name] * len(colours)
