"""What finished games earn: leaderboard entries, ratings and progress."""
