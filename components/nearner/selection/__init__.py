"""Choosing the documents that are most worth annotating next."""
