"""The table in the browser, and the JSON interface."""
