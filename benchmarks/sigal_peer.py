"""Run sigal, the quickest static gallery that we know, with settings that match ours."""

from pathlib import Path

from benchmarks.timing import run_command

_SETTINGS = {
    "img_size": (1600, 1600),
    "img_format": "JPEG",
    "jpg_options": {"quality": 82, "optimize": True, "progressive": True},  # its default, but 82
    "thumb_size": (320, 320),
    "thumb_fit": False,  # as ours: neither cropped nor enlarged
}


def build_with_sigal(photos: Path, output: Path, jobs: int) -> None:
    """Build or update `output/site`, where each image keeps its relative path, as a `.jpg`."""
    output.mkdir(parents=True, exist_ok=True)
    settings = output / "sigal.conf.py"
    settings.write_text("".join(f"{key} = {value!r}\n" for key, value in _SETTINGS.items()))
    folders = (photos.resolve(), (output / "site").resolve())
    run_command("sigal", "build", "--quiet", "--config", settings, "--ncpu", jobs, *folders)
