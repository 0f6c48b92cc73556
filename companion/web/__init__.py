"""The pages that the box serves.

`pages` is the face that the main loop sees, and imports no aiohttp, so the box starts without
waiting for it. `server` runs on a thread of its own and opens a `Listener` for each socket. A page
is a folder under `static/`, and a `Feed` that keeps it up to date; `panel/` is the virtual
panel, and `party/` the pages for phones and a TV.
"""

from companion.web.pages import Pages

__all__ = ["Pages"]
