"""Starting, moving, undoing and ranking: one transaction each, the same for every game."""
