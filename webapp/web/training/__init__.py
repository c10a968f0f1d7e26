"""The pages of training and of runs."""
