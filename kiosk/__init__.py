"""The kiosk: its loop, devices, screens, storage and commands."""
