"""The pages that the box serves: the virtual panel, phones, a TV and the recaps.

`server.PageServer` is all that the main loop sees. It imports no aiohttp, so the box starts without
waiting for it. `server_thread` opens a `Listener` for each socket. A live page is a folder under
`static/` and one `Feed`: `VirtualPanel` for the panel, and `PhoneFeed` for phones and the TV.
"""

from companion.surfaces.web.server import PageServer

__all__ = ["PageServer"]
