"""The kiosk's pages for Karmaic Influences."""
