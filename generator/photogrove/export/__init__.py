"""`photogrove export`: the last build, for its owner, so with hidden fields too."""
