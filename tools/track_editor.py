"""Open the track editor: python tools/track_editor.py [FILE]. It sets up what it needs."""

import importlib.util
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    installed = all(map(importlib.util.find_spec, ("kart", "pygame", "pymunk")))
    launcher = ["-m"] if installed else [str(Path(__file__).with_name("run.py"))]
    try:
        sys.exit(subprocess.call([sys.executable, *launcher, "kart", "edit", *sys.argv[1:]]))
    except KeyboardInterrupt:
        sys.exit(130)
