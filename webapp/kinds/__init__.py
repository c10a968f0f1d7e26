"""The kinds of match. `casual.py` has the usual rules, and each other kind says only how it differs.

Every module in this folder is loaded at the start, so a new kind is one new file.
"""
