"""Tables and queries. Times are milliseconds since 1970, UTC."""
