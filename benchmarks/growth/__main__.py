"""python -m benchmarks.growth [PART ...]

This measures the `cases` of each module in `parts`.
Ten times the input must cost about ten times the processor time.
"""

import argparse
import os
import pkgutil
import sys
import tempfile
from importlib import import_module

import django

from benchmarks.growth import parts
from benchmarks.growth.measurement import measure


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(parts.__path__)]
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(names)} (default: all)")
    met = []
    with tempfile.TemporaryDirectory() as data:
        for name in ("JETDUEL_URL", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        os.environ |= {"JETDUEL_DATA": data, "DJANGO_SETTINGS_MODULE": "jetduel_site.settings"}
        django.setup()
        for part in parser.parse_args().parts or names:
            for case in import_module(f"{parts.__name__}.{part}").cases():
                growth = measure(case)
                met.append(growth.is_met)
                print(f"{'met' if growth.is_met else 'MISSED'}: {part}, {case.name}: {growth}", flush=True)
    print(f"{sum(met)} of {len(met)} cases grow in proportion to their input.")
    sys.exit(not all(met))


main()
