"""The kiosk's pages for Unistat."""
