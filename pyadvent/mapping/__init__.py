"""The map of what one game has explored. docs/map.md says what it shows and what it keeps back.

Each turn of the journal gives an observation: what the player saw. A chart adds the observations
up to places and ways, and the layout gives each place a cell.
"""

from pyadvent.mapping.chart import Chart
from pyadvent.mapping.leads import Exit, Lead
from pyadvent.mapping.locating import Whereabouts, whereabouts
from pyadvent.mapping.mapmaker import Mapmaker
from pyadvent.mapping.places import Place, Way

__all__ = ["Chart", "Exit", "Lead", "Mapmaker", "Place", "Way", "Whereabouts", "whereabouts"]
