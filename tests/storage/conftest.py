from tests.live.conftest import brisk_registries  # noqa: F401
