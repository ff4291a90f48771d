"""What every game has at the screen: its menus, settings, results and log."""
