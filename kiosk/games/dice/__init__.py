"""The kiosk's pages for Any dice."""
