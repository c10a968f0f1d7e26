"""Each game's own pages: its presenter, views, templates and static files, as one blueprint package."""
