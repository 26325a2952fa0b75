"""Pages and their regions as HTML, each from one viewer's view."""
