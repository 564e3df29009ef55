from games.leagues.formats.registry import Format


def pytest_make_parametrize_id(val):
    return val.slug if isinstance(val, Format) else None
