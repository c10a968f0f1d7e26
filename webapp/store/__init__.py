"""The tables, connections and backups. Times are milliseconds since 1970, UTC."""
