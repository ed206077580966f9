"""The games, the table that plays them, the store and the dashboard."""
