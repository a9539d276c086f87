import sys

from gridescape.cli import main

sys.exit(main())
