"""Loads of a whole school, made of simulated pages. `docs/performance.md` describes each."""
