"""What every game has at the screen: playback, a session, menus, results and a log."""
