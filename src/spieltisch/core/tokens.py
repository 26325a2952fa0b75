"""The secrets that players, links and programs hold."""

import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)
