"""From a file's bytes to its text."""


def decode(data: bytes) -> str:
    """Raises `UnicodeError` if the bytes are not text, or are cut off in the middle of a letter."""
    import chardet

    # All of it is examined, since a long list's first accent may be in its last row.
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    if not found["encoding"]:
        raise UnicodeError("These bytes are not text.")
    return data.decode(found["encoding"])
