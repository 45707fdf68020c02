"""Connects a member cluster to a hub, keeps its credential current, and disconnects it."""
