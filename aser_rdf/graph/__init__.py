"""The store: an RDF graph in Oxigraph, kept as immutable generations."""
