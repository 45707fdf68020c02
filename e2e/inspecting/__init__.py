"""status, explain, plan, render and dashboard, run as a user runs them."""
