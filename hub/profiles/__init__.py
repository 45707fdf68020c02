"""Exports each joined member as a ClusterProfile."""
