"""`python -m sitebuild` builds the site again after an edit."""

import argparse

from sitebuild.site import SITE, build

parser = argparse.ArgumentParser(prog="python -m sitebuild", description=f"Build {SITE}.")
parser.add_argument("--quick", action="store_true", help="make no compressed copies")
build(compress=not parser.parse_args().quick)
