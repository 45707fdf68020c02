"""A read-only page about a fleet, served to this machine only."""
