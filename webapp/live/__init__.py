"""Topics that a page can follow, and the streams that say when they change."""
