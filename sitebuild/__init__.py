"""Builds the site, `static/site/`: the page, Pyodide, and pyadvent as a wheel for it.

Every file under `assets/` has a hash of its content in its path, so it can be cached for ever,
and `index.html` names one whole build. The slow steps are cached by their inputs.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
