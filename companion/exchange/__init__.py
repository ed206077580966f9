"""Games as files: exports and imports, for the routes and the commands alike."""
