"""Leaf entries of several photos."""
