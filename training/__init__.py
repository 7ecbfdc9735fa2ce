"""Commands that remake the weights and tables shipped in the package."""
