"""The two other games in the box. Each brings only its rules and its bots."""
