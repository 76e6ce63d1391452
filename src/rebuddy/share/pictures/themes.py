"""The two backgrounds, and the ink that a style has on each."""

from rebuddy.base.record import Record

DIM_STRENGTH = 0.62


class Theme(Record):
    background: str
    foreground: str

    def ink(self, style: str) -> str:
        """The `#rrggbb` to draw this style in."""
        words = style.split()
        colour = next((word for word in words if word[0] == "#"), self.foreground)
        strength = DIM_STRENGTH if "dim" in words else 1
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(self.background[1:]), strict=True)
        return "#" + bytes(round(ground + (ink - ground) * strength) for ink, ground in pairs).hex()


THEMES = {
    "dark": Theme(background="#12101a", foreground="#e9e6f2"),
    "light": Theme(background="#fbfaff", foreground="#221d33"),
}
