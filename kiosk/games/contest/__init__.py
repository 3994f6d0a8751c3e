"""The kiosk's pages for SAMSARA d12."""
