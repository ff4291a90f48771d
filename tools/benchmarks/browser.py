"""The system's Chromium, under any of its names."""

import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-headless-shell")
