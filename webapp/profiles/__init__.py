"""All of one player's data across the other subjects: showing, merging, downloading and erasing it."""
