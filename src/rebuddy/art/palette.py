"""Every colour that we draw. Each has a contrast of 3:1 or more on black and on white."""

COLOURS = {
    "grey": "#878787",
    "red": "#e5484d",
    "orange": "#e06c00",
    "gold": "#bd8a00",
    "green": "#2fa043",
    "teal": "#009c9c",
    "blue": "#3b8bf5",
    "purple": "#b25cf0",
    "pink": "#ec5a9c",
}
RARITY_COLOURS = {
    "common": COLOURS["grey"],
    "uncommon": COLOURS["green"],
    "rare": COLOURS["blue"],
    "epic": COLOURS["purple"],
    "legendary": COLOURS["gold"],
}
RAINBOW = (
    "#f0484d", "#e06c00", "#bd8a00", "#789c00", "#1fa34f",
    "#009c9c", "#2b8ff0", "#7a78ff", "#b85cf0", "#ea50a8",
)  # fmt: skip
