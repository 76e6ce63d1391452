"""What a pet is: traits, hashes, the roll, and the record of an adopted one."""
