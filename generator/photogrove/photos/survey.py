"""What can be learnt of a photo without decoding it."""

from xxhash import xxh3_64

from photogrove.metadata.embedded import read_embedded
from photogrove.photo import Details
from photogrove.photos.opening import open_file, open_image
from photogrove.photos.raw import read_raw_details


def survey(path: str) -> tuple[str, Details]:
    """The photo's id and embedded metadata. Raises `BadFileError`."""
    with open_file(path) as file:
        image = open_image(file, path)
        details = read_raw_details(file) if image is None else read_embedded(image)
        file.seek(0)
        digest = xxh3_64()  # SHA-256 would take 4% of a build, or more
        while block := file.read(1 << 16):
            digest.update(block)
    return digest.hexdigest(), details
