"""One module for each input format, with `recognises(source)` and `read(source)`.

A format that has no place for mentions says `HOLDS_MENTIONS = False`. One whose fields the user can
choose lists their roles in `TAKES_COLUMNS`.
"""
