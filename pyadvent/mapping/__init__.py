"""The map of what one game has explored. docs/map.md says what it shows and what it keeps back.

journal --sights--> what the player saw --chart--> places and ways --layout--> x, y, z
"""

from pyadvent.mapping.chart import Chart, Place, Way
from pyadvent.mapping.mapmaker import Mapmaker

__all__ = ["Chart", "Mapmaker", "Place", "Way"]
