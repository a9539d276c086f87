import sys

from gridescape.cli import launch

sys.exit(launch())
