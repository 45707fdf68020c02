"""The fleet API: models, names and the value types that they use. Performs no I/O."""
