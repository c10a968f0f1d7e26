from tests.rooms.conftest import ann, ben, make_class, school

__all__ = ["ann", "ben", "make_class", "school"]
