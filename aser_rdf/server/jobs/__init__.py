"""What runs in the workers. A job is a function of the graph; its arguments and result pass through a pipe."""
