"""Who is at a browser: guests, accounts, sign-ins, names and settings."""
