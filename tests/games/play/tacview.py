"""Reading an export with pyacmi, which is a parser that others wrote."""

import pyacmi


class Recording(pyacmi.Acmi):
    """Also keeps the events, which pyacmi passes over. Each is its time in seconds and its parts."""

    def __init__(self, path):
        super().__init__()
        self.events, self.text = [], path.read_text("utf-8")
        self.load_acmi(str(path))

    def _parse_global_property(self, fields):
        name, _, value = fields[1].partition("=")
        if name == "Event":
            assert len(fields) == 2
            self.events.append((self.timeframes[-1], *value.split("|")))
        else:
            super()._parse_global_property(fields)

    @property
    def aircraft(self):
        return [each for each in self.objects.values() if each.is_plane]

    @property
    def missiles(self):
        return [each for each in self.objects.values() if each.is_missile]

    def of_kind(self, kind):
        return [(time, *parts) for time, found, *parts in self.events if found == kind]


def times(flyer):
    return list(flyer.data["U"])


def place(flyer, time):
    """The metres east, north and up that the file gives at exactly this time."""
    return tuple(flyer.data[field][time] for field in ("U", "V", "Altitude"))


def shift(flyer, start, end):
    return tuple(b - a for a, b in zip(place(flyer, start), place(flyer, end), strict=True))


def attitude(flyer, time):
    return tuple(flyer.data[field][time] for field in ("Yaw", "Pitch", "Roll"))
