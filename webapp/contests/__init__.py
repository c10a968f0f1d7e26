"""Several players on one problem in one window of time. The daily challenge is one."""
