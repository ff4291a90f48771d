"""The Emergency! Game: three missions across a city."""
