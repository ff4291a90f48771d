"""What every game has at the screen: its layout, menus, settings, results and log."""
