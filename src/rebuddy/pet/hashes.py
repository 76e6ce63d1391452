"""The two hashes that turned an account into a seed: Bun's wyhash, and FNV-1a under Node."""

HASHES = ("wyhash", "fnv1a")
SECRETS = (0xA0761D6478BD642F, 0xE7037ED1A0B428DB, 0x8EBC6AF09C88C6E3, 0x589965CC75374CC3)
FNV_OFFSET, FNV_PRIME = 0x811C9DC5, 0x01000193

_LOW_64 = 2**64 - 1


def wyhash(text: str) -> int:
    """All 64 bits of `Bun.hash(text)`."""
    data = utf8(text)
    size = len(data)

    def read(at: int, count: int = 8) -> int:
        return int.from_bytes(data[at : at + count], "little")

    state = _mix(SECRETS[0], SECRETS[1])
    if size > 16:
        at, lanes = 0, [state] * 3
        while size - at > 48:
            for lane in range(3):
                lanes[lane] = _mix(read(at) ^ SECRETS[lane + 1], read(at + 8) ^ lanes[lane])
                at += 16
        state = lanes[0] ^ lanes[1] ^ lanes[2]
        while size - at > 16:
            state = _mix(read(at) ^ SECRETS[1], read(at + 8) ^ state)
            at += 16
        a, b = read(size - 16), read(size - 8)
    elif size >= 4:
        inset = size // 8 * 4
        a = read(0, 4) << 32 | read(inset, 4)
        b = read(size - 4, 4) << 32 | read(size - 4 - inset, 4)
    else:
        a, b = (data[0] << 16 | data[size // 2] << 8 | data[-1] if data else 0), 0
    product = (a ^ SECRETS[1]) * (b ^ state)
    return _mix(product & _LOW_64 ^ SECRETS[0] ^ size, product >> 64 ^ SECRETS[1])


def fnv1a(text: str) -> int:
    """32-bit FNV-1a over UTF-16 code units."""
    data = text.encode("utf-16-le", "surrogatepass")
    state = FNV_OFFSET
    for low, high in zip(data[::2], data[1::2], strict=True):
        state = (state ^ (high << 8 | low)) * FNV_PRIME & 0xFFFFFFFF
    return state


def utf8(text: str) -> bytes:
    """As JavaScript encodes it: half of a surrogate pair becomes U+FFFD."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()


def _mix(a: int, b: int) -> int:
    product = a * b
    return product & _LOW_64 ^ product >> 64
