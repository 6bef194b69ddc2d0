"""The command line, the command language and the dashboard."""
