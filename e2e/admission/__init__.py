"""Admission on one API server that has no agent."""
