"""Files that a graph is exported to and imported from."""
