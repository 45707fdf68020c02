"""Measures what placing costs the hub's API server, by that server's own request counters."""
