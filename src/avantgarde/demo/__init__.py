"""An invented history of art, painted on the spot, whose founders are known."""
