"""Going through a finished game or an uploaded record."""

from spieltisch.web.review.routes import router

__all__ = ["router"]
