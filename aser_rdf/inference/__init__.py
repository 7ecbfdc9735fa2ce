"""Questions to the graph: what follows an event, why it happens, and what holds for one never seen."""
