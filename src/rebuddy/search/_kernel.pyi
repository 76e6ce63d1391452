def best_level() -> int:
    """What this processor can run: 0 for portable code, 1 for AVX2, 2 for AVX-512."""

def sweep(
    level: int, plan: bytes, start: int, stop: int, top: int, cutoff: int, by_state: bool, /
) -> tuple[int, bytes]:
    """How many seeds at these indexes match, and the best ranks as native 64-bit words.

    No total under `cutoff` is ranked. With `by_state` and a narrow gate, a seed's index is the
    generator's state at the gate's draw, and `start` and `stop` are multiples of 4096.
    """

def search_keys(
    level: int,
    plan: bytes,
    targets: bytes,
    key: bytes,
    digits_from: int,
    digits_to: int,
    alphabet: bytes,
    start: int,
    stop: int,
    /,
) -> int | None:
    """The first number that, written into the key, gives a target seed or else fits the plan.

    `targets` are little-endian 32-bit words. `start` and `stop` are multiples of 4096.
    """
