"""Finding the terms of a phenotype ontology, however they are worded."""
