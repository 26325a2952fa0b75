"""The `spieltisch` command: one small module a subcommand."""


def main() -> None:
    raise NotImplementedError
