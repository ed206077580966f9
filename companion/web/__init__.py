"""The dashboard's server: a Flask app with thin routes."""
