"""Details from several sources, as one."""

from msgspec.structs import astuple

from photogrove.photo import Details

NOTHING = Details()
_DEFAULTS = astuple(NOTHING)


def merge(*sources: Details) -> Details:
    """Each field from the first source that has it."""
    stated = [source for source in sources if source != NOTHING]
    if len(stated) < 2:
        return stated[0] if stated else NOTHING
    merged = list(_DEFAULTS)
    for source in reversed(stated):
        for field, value in enumerate(astuple(source)):
            if value != _DEFAULTS[field]:
                merged[field] = value
    return Details(*merged)
