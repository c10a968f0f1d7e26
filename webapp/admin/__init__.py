"""What a site's owner can see and do. The console and the `admin` commands both call it.

An act of the console takes `by`, the owner who does it, which is `NOBODY` for a command.
The caller has checked that they may.
"""
