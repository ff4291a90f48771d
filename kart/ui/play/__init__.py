"""What every game has at the screen: playback, a viewer, menus, results and a log."""
