"""Descriptors: pixels in, a vector out."""
