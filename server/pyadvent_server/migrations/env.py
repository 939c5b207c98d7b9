"""Alembic runs this, with the connection on which `Database.migrate` holds its lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
