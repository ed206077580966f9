"""The table on an MQTT broker, and in Home Assistant."""
