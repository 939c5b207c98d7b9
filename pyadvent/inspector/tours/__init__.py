"""Tours: a title and a list of captioned moments, which may be of several games and programs.

model    a tour as a value; adding a moment to one, and standing at one
links    its stored format, for links and files
shipped  our own, from the TOML files of this folder
"""

from pyadvent.inspector.tours.links import link, read
from pyadvent.inspector.tours.model import Moment, Tour, add, new, visit

__all__ = ["Moment", "Tour", "add", "link", "new", "read", "visit"]
