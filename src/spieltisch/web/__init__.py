"""The table in the browser, and the JSON interface."""

# The name of its catalogue of translations.
PACKAGE = __name__
