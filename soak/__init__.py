"""Faults on a real local fleet, under a stream of edits. docs/faults.md describes a run."""
