"""Your Claude Code pet, back for good. The names here are the public Python API (docs/roll.md)."""

from rebuddy.base.errors import RebuddyError
from rebuddy.pet.body import Pet
from rebuddy.pet.rolling import roll, roll_seed, seed_of

__all__ = ["Pet", "RebuddyError", "__version__", "roll", "roll_seed", "seed_of"]
__version__ = "1.0.0"
