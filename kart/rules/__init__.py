"""The rules of Kart sur Glace: action -> `decide` -> events -> `evolve` -> state."""
