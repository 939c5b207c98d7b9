"""Until its users have moved to `pyadvent.programs.lens`."""

from pyadvent.programs.lens import DIRECTIONS as DIRECTIONS
