def backup() -> None:
    raise NotImplementedError
