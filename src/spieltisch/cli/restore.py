def restore() -> None:
    raise NotImplementedError
