"""Several players on one problem in one window of time. The daily challenge, a race and an arena are contests."""
