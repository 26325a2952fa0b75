def delete() -> None:
    raise NotImplementedError
