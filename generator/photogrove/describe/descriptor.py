"""The descriptors by name. Nothing heavy is imported until a photo is described."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

DescriptorName = Literal["visual", "colour-layout", "semantic"]

# Raise a revision when the same sample would give another vector, and measure T again.
# A semantic vector is partly made from the visual one.
_REVISIONS = {"visual": 2, "colour-layout": 2, "semantic": 3}
_THRESHOLDS = {"visual": 0.16, "colour-layout": 1.2, "semantic": 0.55}

SUPPLIED_THRESHOLD = 0.0
"""The scale of a user's own vectors is unknown, so only identical ones stack."""


@dataclass(frozen=True)
class Descriptor:
    """Turns pixels into a vector. It holds no model, so it is cheap to send to a worker."""

    name: DescriptorName
    model_folder: Path | None = None

    @property
    def version(self) -> str:
        """Vectors are comparable only when their versions are equal."""
        return f"{self.name}-{_REVISIONS[self.name]}"

    @property
    def threshold(self) -> float:
        """The default T: it stacks bursts, and re-saved and resized copies."""
        return _THRESHOLDS[self.name]

    def describe(self, sample: Image) -> NDArray[np.float32]:
        """`sample` is the upright photo in sRGB, of any proportions, at most about 256 px long."""
        match self.name:
            case "visual":
                from photogrove.describe.visual import describe_visual

                return describe_visual(sample)
            case "colour-layout":
                from photogrove.describe.colour_layout import describe_colour_layout

                return describe_colour_layout(sample)
            case "semantic":
                from photogrove.describe.semantic import describe_semantic

                return describe_semantic(sample, self.model_folder)


def load_descriptor(name: DescriptorName, model_folder: Path | None = None) -> Descriptor:
    """Fetch what the descriptor needs, so that a problem shows before any photo is read."""
    if name != "semantic":
        return Descriptor(name)
    from photogrove.describe.model_cache import prepare_model
    from photogrove.describe.weights import weights_in

    folder = model_folder and model_folder.expanduser().absolute()
    if folder:
        weights_in(folder)  # a wrong folder is an error whether or not the model is cached
    prepare_model(folder)
    return Descriptor(name, folder)
