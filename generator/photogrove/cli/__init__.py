"""The `photogrove` command."""
