"""The private folder that makes a rebuild quick."""
