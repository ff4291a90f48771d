"""Running races: the referee, the seats, and the bots that take them."""
