"""Fetches a card list. The site passes only its configured address; any other comes from the command line."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

import httpx

from collection.catalogue.errors import CatalogueError
from collection.catalogue.plugins import MAX_ARCHIVE_BYTES

MAX_REDIRECTS = 5
SILENCE_SECONDS = 30
MAX_SECONDS = 30 * 60


class DownloadError(CatalogueError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The download failed: {cause}. Try again, or fetch the zip in a browser and load that file.")


def download(address: str, target: Path, progress: Callable[[int, int], None]) -> None:
    """Save `address` as `target`. `progress` gets the bytes so far and the bytes in all, which is 0 if unknown."""
    try:
        with (
            httpx.Client(follow_redirects=True, max_redirects=MAX_REDIRECTS, timeout=SILENCE_SECONDS) as client,
            client.stream("GET", address, headers={"Accept-Encoding": "identity"}) as response,
            target.open("wb") as file,
        ):
            if response.status_code != httpx.codes.OK:
                raise DownloadError(f"the server answered {response.status_code} {response.reason_phrase}".strip())
            _save(response, file, progress)
    except httpx.TooManyRedirects as error:
        raise DownloadError(f"the address redirects more than {MAX_REDIRECTS} times") from error
    except httpx.TimeoutException as error:
        raise DownloadError(f"the server said nothing for {SILENCE_SECONDS} seconds") from error
    except httpx.ConnectError as error:
        raise DownloadError(f"the server cannot be reached ({error})") from error
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
        raise DownloadError("that is not a web address") from error
    except httpx.HTTPError as error:
        raise DownloadError("it was cut off") from error


def _save(response: httpx.Response, file: IO[bytes], progress: Callable[[int, int], None]) -> None:
    announced = int(response.headers.get("Content-Length", 0))
    deadline = time.monotonic() + MAX_SECONDS
    for chunk in response.iter_bytes():
        if max(announced, file.tell() + len(chunk)) > MAX_ARCHIVE_BYTES:
            raise DownloadError(f"the file is larger than {MAX_ARCHIVE_BYTES // 2**20} MB")
        if time.monotonic() > deadline:
            raise DownloadError(f"it took more than {MAX_SECONDS // 60} minutes")
        file.write(chunk)
        progress(file.tell(), announced)
