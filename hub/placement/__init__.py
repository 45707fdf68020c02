"""The one reconcile that owns a placement: it observes, lets `hub.decide` decide, and writes the difference."""
