"""Until its users have moved to `pyadvent.job.job`."""

from pyadvent.job.job import SLICE as SLICE
