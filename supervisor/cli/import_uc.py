def import_uc() -> None:
    raise NotImplementedError
