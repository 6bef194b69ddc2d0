"""The DM's app: keys go to the controller, and the screen is drawn from the session."""
