"""From text to eventualities and their relations (the ASER paper's sections 5.3 to 5.5)."""
