"""The web server: it hosts the page and stores saves. Games run in the browser."""
