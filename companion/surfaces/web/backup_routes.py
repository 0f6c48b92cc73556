"""The routes by which the owner downloads a backup, and restores one."""

import asyncio
from concurrent.futures import Future

from aiohttp import hdrs, web

from companion.core.errors import UserError
from companion.core.loop import Loop
from companion.storage import backup
from companion.surfaces.web.shared_state import GameAccess

_FILE_TYPE = "application/octet-stream"


class BackupRoutes:
    """The two handlers. They take turns, since each holds a whole backup in memory."""

    def __init__(self, game: GameAccess, loop: Loop) -> None:
        self._game = game
        self._loop = loop
        self._turn = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        """For loopback only: a backup holds every night."""
        return [web.get("/_/backup", self._download), web.post("/_/restore", self._restore)]

    async def _download(self, request: web.Request) -> web.Response:
        try:
            async with self._turn:
                body = await asyncio.to_thread(backup.make_backup, self._game.data_dir)
        except UserError as error:
            raise web.HTTPServiceUnavailable(text=str(error)) from None
        saving = {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{backup.backup_name()}"'}
        return web.Response(body=body, content_type=_FILE_TYPE, headers=saving)

    async def _restore(self, request: web.Request) -> web.Response:
        """The body is the file. No form can send its type, even in a browser that hides Origin."""
        if request.headers.get(hdrs.CONTENT_TYPE) != _FILE_TYPE:
            raise web.HTTPUnsupportedMediaType(text=f"Send the backup as {_FILE_TYPE}.")
        try:
            body = await request.clone(client_max_size=backup.MOST_BYTES).read()
            async with self._turn:
                added = await asyncio.to_thread(backup.restore_backup, body, self._game.data_dir)
        except web.HTTPRequestEntityTooLarge:
            raise web.HTTPBadRequest(text=f"Nothing was restored. {backup.TOO_LARGE}") from None
        except (ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest(text="The backup did not arrive whole.") from None
        except UserError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        merged: Future[int] = Future()
        self._loop.post(lambda: merged.set_result(added.add_preferences(self._game.preferences)))
        names = await asyncio.shield(asyncio.wrap_future(merged))
        return web.json_response({"nights": added.nights, "names": names, "games": added.games})
