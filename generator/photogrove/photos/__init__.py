"""Photo files in, one record for each out."""
