"""What runs in the server: reading requests, and writing responses from what the jobs return."""
