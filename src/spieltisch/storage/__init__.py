"""Tables in a database: the schema, SQLite and PostgreSQL, migrations and backups."""
