"""Divides workloads' replicas among the picked clusters. Pure, and its cost grows with clusters, never with replicas.

state -> policies -> ordinals or handover -> shares, which the bindings keep
"""
