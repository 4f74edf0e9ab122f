"""What the linker has learnt, as a file."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from nearner.files import stored
from nearner.files.stored import prefixed, within
from nearner.linking.network import Network
from nearner.linking.usage import Counts, Usage

_KIND, _VERSION = "linker", 1


def pack(usages: Mapping[str, Usage], networks: Mapping[str, Network]) -> bytes:
    arrays: dict[str, np.ndarray] = {}
    for number, usage in enumerate(usages.values()):
        arrays.update(prefixed(f"usage{number}", usage.arrays))
    for number, network in enumerate(networks.values()):
        arrays.update(prefixed(f"network{number}", network._asdict()))
    counts = {section: vars(usage.counts) for section, usage in usages.items()}
    return stored.pack(_KIND, _VERSION, {"usages": counts, "networks": list(networks)}, arrays)


def unpack(data: bytes, origin: str) -> tuple[dict[str, Usage], dict[str, Network]]:
    _, meta, arrays = stored.unpack(data, _KIND, _VERSION, origin)
    usages = {
        section: Usage(Counts(**counts), within(arrays, f"usage{number}"))
        for number, (section, counts) in enumerate(meta["usages"].items())
    }
    networks = {
        label: Network(**within(arrays, f"network{number}"))
        for number, label in enumerate(meta["networks"])
    }
    return usages, networks
