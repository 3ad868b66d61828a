"""Profiles: a visitor with a unique name, and the devices that act for it."""
