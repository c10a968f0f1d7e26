"""A group that plays together by a six-digit code: its host, members, rounds and standings."""
