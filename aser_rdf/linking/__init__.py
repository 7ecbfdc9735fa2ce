"""Links from a graph's words, phrases, names and concepts to other graphs."""
