"""The site's own addresses, which begin with the path of --public-url. Scripts have shared/addresses.js."""

from contextvars import ContextVar

# Such as "/spiele". It is empty for a site that has its host to itself.
ROOT_PATH = ContextVar("ROOT_PATH", default="")


def site_path(path: str) -> str:
    """What a client must ask for to reach this route, as in `site_path("/me")`."""
    return ROOT_PATH.get() + path


class Root:
    """For a template, as in `href="{{ root }}/me"`. A macro that is imported without context has it too."""

    def __str__(self) -> str:
        return ROOT_PATH.get()
