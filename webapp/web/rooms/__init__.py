"""The pages of rooms: views, view models, templates and static files, as one blueprint package."""
