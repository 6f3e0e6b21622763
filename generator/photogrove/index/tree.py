"""The CF-tree: its groups, and the edits that every way of growing it shares.

Level 0 is a stack: a leaf entry of several photos. Level 1 is a leaf, and higher levels are
internal nodes. A leaf entry goes by its face: the row of its only photo, or of its prototype.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from photogrove.index.arrays import Floats, Integers
from photogrove.index.feature import ClusterFeature
from photogrove.index.settings import TreeSettings
from photogrove.index.table import NOWHERE, PhotoTable

STACK, LEAF = 0, 1
NO_ROWS: Integers = np.empty(0, np.intp)
NO_FEATURE = ClusterFeature(0, np.empty(0), 0.0)


@dataclass(slots=True)
class Drawing:
    """A group's graph, as it was after the last change."""

    keys: Integers
    """What each node stood for: see `Group.keys`."""
    places: Integers
    """(m, 3): x, y and size, in thousandths of the frame's height."""
    edges: Integers


BLANK = Drawing(NO_ROWS, np.empty((0, 3), np.int16), np.empty((0, 2), np.int32))


@dataclass(slots=True, eq=False)
class Group:
    """A tree node or a stack. Its members are its children, and then its loose photos."""

    number: int
    level: int
    parent: "Group | None" = None
    children: "list[Group]" = field(default_factory=list)
    rows: Integers = field(default_factory=lambda: NO_ROWS)
    feature: ClusterFeature = NO_FEATURE
    representatives: list[int] = field(default_factory=list)
    drawing: Drawing = field(default_factory=lambda: BLANK)
    entries: int = 0
    """The leaf entries under a tree node."""
    churn: int = 0
    """The leaf entries that came or went since the node was last clustered."""
    links: Integers = field(default_factory=lambda: NO_ROWS)
    """For each entry of a leaf in turn, similar photos elsewhere. Empty until asked for."""

    def __len__(self) -> int:
        return len(self.children) + len(self.rows)

    def keys(self) -> Integers:
        """A lasting name for each member. A photo that becomes a stack keeps its name."""
        if not self.children:
            return self.rows
        names = [
            child.rows[0] if child.level == STACK else ~child.number for child in self.children
        ]
        return np.concatenate([names, self.rows])

    def path(self) -> "Iterator[Group]":
        """This group, and then each one above it."""
        group: Group | None = self
        while group is not None:
            yield group
            group = group.parent

    def descendants(self, lowest: int = STACK) -> "Iterator[Group]":
        """The groups of this subtree down to a level, children before parents."""
        if self.level > lowest:
            for child in self.children:
                yield from child.descendants(lowest)
        yield self

    def faces(self) -> Integers:
        """The leaf entries under a tree node."""
        if self.level > LEAF:
            return np.concatenate([NO_ROWS, *(child.faces() for child in self.children)])
        stacks = np.array([stack.representatives[0] for stack in self.children], np.intp)
        return np.concatenate([stacks, self.rows])


class Tree:
    """Edits note the groups that they change; `refresh` then brings those up to date."""

    def __init__(self, settings: TreeSettings, photos: PhotoTable) -> None:
        self.settings = settings
        self.photos = photos
        self.root = Group(0, LEAF)
        self.groups = {0: self.root}
        self.next_number = 1
        self.changed: dict[Group, int] = {}
        """The changed groups, with the leaf entries that came to or left each in this change."""

    def create(self, level: int) -> Group:
        group = self.groups[self.next_number] = Group(self.next_number, level)
        self.next_number += 1
        self.changed[group] = 0
        return group

    def discard(self, group: Group) -> None:
        del self.groups[group.number]
        self.changed.pop(group, None)

    def touch(self, group: Group, gained: int = 0, churn: int = 0) -> None:
        for above in group.path():
            above.entries += gained
            above.churn += churn
            self.changed[above] = self.changed.get(above, 0) + churn

    def attach(self, parent: Group, child: Group) -> None:
        child.parent = parent
        parent.children.append(child)
        self.touch(parent, child.entries)

    def detach(self, child: Group) -> None:
        assert child.parent is not None
        child.parent.children.remove(child)
        self.touch(child.parent, -child.entries)
        child.parent = None

    def put(self, leaf: Group, faces: Integers, *, new: bool = False) -> None:
        """Put entries into a leaf. They are `new` unless they come from elsewhere in the tree."""
        stacked = self.photos.stacked[faces]
        for face in faces[stacked]:
            stack = self.holder(face)
            stack.parent = leaf
            leaf.children.append(stack)
        loose = faces[~stacked]
        leaf.rows = np.concatenate([leaf.rows, loose])
        self.photos.home[loose] = leaf.number
        self.touch(leaf, len(faces), len(faces) * new)

    def clear(self, node: Group) -> None:
        """Let go of a node's members, which the caller puts somewhere else."""
        node.children, node.rows = [], NO_ROWS
        self.touch(node, -node.entries)

    def release(self, group: Group, rows: Integers) -> None:
        """Take loose photos out of a leaf or stack."""
        self.photos.home[rows] = NOWHERE
        self.photos.stacked[rows] = False
        group.rows = group.rows[self.photos.home[group.rows] != NOWHERE]
        lost = len(rows) if group.level == LEAF else 0
        self.touch(group, -lost, lost)

    def holder(self, row: int | np.integer) -> Group:
        return self.groups[int(self.photos.home[row])]

    def held(self, group: Group, rows: list[int]) -> list[int]:
        """Those of the photos that are under a group."""
        homes = zip(rows, self.photos.home[rows].tolist(), strict=True)
        return [
            row
            for row, home in homes
            if home == group.number or (home != NOWHERE and group in self.groups[home].path())
        ]

    def kept_links(self, leaf: Group) -> Integers:
        """A leaf's links, unless one of them leads to a photo that has gone."""
        return NO_ROWS if NOWHERE in self.photos.home[leaf.links] else leaf.links

    def face(self, row: int) -> int:
        """The face of the leaf entry that holds a photo."""
        return self.holder(row).representatives[0] if self.photos.stacked[row] else row

    def members(self, groups: list[Group]) -> tuple[Integers, Floats, Floats]:
        """The counts, means and scatters of the members of b groups of m: (b, m) or (b, m, d)."""
        shape = len(groups), len(groups[0])
        counts, scatters = np.ones(shape, int), np.zeros(shape)
        rows = np.zeros(shape, np.intp)
        for index, group in enumerate(groups):
            rows[index, len(group.children) :] = group.rows
        means = self.photos.vectors[rows].astype(float, copy=False)
        for index, group in enumerate(groups):
            if group.children:
                at = index, slice(len(group.children))
                features = (child.feature for child in group.children)
                counts[at], means[at], scatters[at] = zip(*features, strict=True)
        return counts, means, scatters
