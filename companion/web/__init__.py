"""The dashboard's server: a Flask app with thin routes, one module for each screen."""
