"""Overrides: their snapshots, which of them a cluster gets, and what they do to an object."""
