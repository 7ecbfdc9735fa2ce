"""The uses of the graph that the ASER paper describes in its section 10."""
