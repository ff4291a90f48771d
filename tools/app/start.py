"""What runs when the app is opened."""

import multiprocessing
import sys

from kart.cli import main

if __name__ == "__main__":
    # The bots' processes are this same program. Without this, each would open a window.
    multiprocessing.freeze_support()
    sys.exit(main())
