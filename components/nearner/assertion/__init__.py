"""Whether a text denies a mention, doubts it, or says it of a relative."""
