"""Each module here has a blueprint called `pages`, which the app registers."""
