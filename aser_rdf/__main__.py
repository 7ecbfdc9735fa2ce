"""``python -m aser_rdf``."""

from aser_rdf.cli import main

if __name__ == "__main__":
    main(prog_name="aser-rdf")
