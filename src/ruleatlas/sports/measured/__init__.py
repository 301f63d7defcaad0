"""Sports of measured attempts."""
