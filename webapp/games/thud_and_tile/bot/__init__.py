"""A bot that sees what a player sees: the field, the panel, the falling piece and NEXT."""
