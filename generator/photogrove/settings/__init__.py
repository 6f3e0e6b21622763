"""The options of a build, from flags, keywords and photogrove.toml."""
