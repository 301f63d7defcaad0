"""The parts of the Cricsheet reader."""
