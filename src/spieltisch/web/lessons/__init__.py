"""The first lesson of each game."""

from spieltisch.web.lessons.routes import router

__all__ = ["router"]
