"""From sources to shards, and from shards to the observed graph."""
