"""A pet on its way in: checked, but not yet in the collection."""

from rebuddy.base.record import Record
from rebuddy.pet.companion import Companion
from rebuddy.state.account import Account
from rebuddy.state.rescue import Candidate


class Arrival(Record):
    companion: Companion
    is_active: bool = False  # where it came from
    may_have_seed: bool = True  # whether a search for one is worth its seconds
    tool: str | None = None  # the other tool that kept it
    origins: tuple[str, ...] = ()  # names for its source, by which it is known again
    notes: tuple[str, ...] = ()  # what could not be brought as it was
    april: Account | None = None  # the account whose April pet the tool took it for
    true_pet: Candidate | None = None  # that April pet, where the tool was wrong
