"""The two backgrounds, and the ink that a style has on each."""

from rebuddy.base.record import Record

DIM_STRENGTH = 0.62


class Theme(Record):
    background: str
    foreground: str
    gain: float  # the palette must suit any terminal; on a known dark ground it can be brighter

    def ink(self, style: str) -> str:
        """The `#rrggbb` to draw this style in."""
        words = style.split()
        own = next((word for word in words if word[0] == "#"), None)
        gain = self.gain if own else 1
        colour = [
            min(255, gain * channel) for channel in bytes.fromhex((own or self.foreground)[1:])
        ]
        strength = DIM_STRENGTH if "dim" in words else 1
        pairs = zip(colour, bytes.fromhex(self.background[1:]), strict=True)
        return "#" + bytes(round(ground + (ink - ground) * strength) for ink, ground in pairs).hex()


THEMES = {
    "dark": Theme(background="#12101a", foreground="#e9e6f2", gain=1.25),
    "light": Theme(background="#fbfaff", foreground="#221d33", gain=1),
}
