"""The map of what one game has explored. docs/map.md says what it shows and what it keeps back.

Each turn of the journal gives an observation: what the player saw. A chart adds the observations
up to places and ways, and the layout gives each place a cell.
"""

from pyadvent.mapping.chart import Chart, Place, Way
from pyadvent.mapping.locating import Whereabouts, whereabouts
from pyadvent.mapping.mapmaker import Mapmaker

__all__ = ["Chart", "Mapmaker", "Place", "Way", "Whereabouts", "whereabouts"]
