"""The default tree: BIRCH's later phases, applied at every level."""
