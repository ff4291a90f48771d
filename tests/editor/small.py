"""A track that is quick to read, and can be raced."""

SMALL = (
    '{"name": "Small", "laps": 2, "table": {"outline": [[0, 0], [1500, 0], [1500, 900], [0, 900]]}'
    ', "route": {"points": [[750, 740], [1340, 450], [750, 160], [160, 450]]}}'
)
