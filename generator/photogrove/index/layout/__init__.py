"""Where the nodes of a graph are drawn."""
