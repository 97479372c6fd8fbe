"""The SQLite file: tables, queries, history, migrations and backups."""
