"""Search the 2^32 pets, and the keys that roll them."""
