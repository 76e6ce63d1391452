"""Pure drawing: pets and words in, frames out."""
