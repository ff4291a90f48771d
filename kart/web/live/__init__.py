"""A race under way, on the guests' phones. Only `server` touches the network."""
