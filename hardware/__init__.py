"""Cameras, buttons, buzzer and LED, each with a fake, and the Pi installer."""
