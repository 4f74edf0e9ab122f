"""What many tagged documents are about: their concepts, and which occur together."""
