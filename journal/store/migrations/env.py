"""Alembic's entry point. The connection, and its open transaction, come from `schema.migrate`."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
