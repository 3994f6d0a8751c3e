"""What the kiosk keeps between game nights."""
