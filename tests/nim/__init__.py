"""A fourth game, from outside `webapp`. Two players take one to three sticks in turn, and the last stick wins."""
