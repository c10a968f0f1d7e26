"""Assignments: the tasks that a host sets, each member's tries at them, and what those add up to."""
