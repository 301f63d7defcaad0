"""Net, wall and racket sports."""
