import sys

from pyadvent.cli import main

sys.exit(main())
