"""Mangled settings files. `python -m tests.settings.fuzz SECONDS` keeps trying them."""

import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from photogrove import UsageError
from photogrove.settings.loading import load_settings
from photogrove.settings.options import OPTIONS

VALUES = [option.example for name, option in OPTIONS.items() if name != "album"]
VALUES += ['""', "[]", "[[]]", "{}", "[{}]", "{photo = 1}", "-1", "1e999", "nan", "1979-05-27"]
VALUES += ["9" * 5000, "0x" + "f" * 5000, '"\\u0000"', '"~nobody"', '"²"', '"99999999999999d"']


def mangled_settings(chance):
    names = chance.sample(sorted(OPTIONS), chance.randint(1, 3))
    text = "\n".join(f"{name} = {chance.choice(VALUES)}" for name in names)
    data = bytearray(text.encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])))
    for _ in range(chance.choice([0, 0, 1, 3])):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.randint(0, 3)] = chance.randbytes(chance.randint(0, 2))
    return bytes(data)


def main(seconds):
    chance, end, tried = random.Random(), time.monotonic() + seconds, 0
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "photogrove.toml")
        while time.monotonic() < end:
            file.write_bytes(mangled_settings(chance))
            with suppress(UsageError):
                load_settings({}, file)
            tried += 1
    print(f"{tried:,} files, no crash")


if __name__ == "__main__":
    main(float(sys.argv[1]))
