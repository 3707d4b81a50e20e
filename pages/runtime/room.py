"""The server's room for learners' files. One that does not fit is turned away as it arrives.

Streamlit holds a whole upload before any page hears of it, so the page cannot be the one to refuse.
"""

import os
import weakref
from dataclasses import dataclass, field
from typing import cast

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ensemble_core.tables.limits import MEGABYTE, MOST_BYTES

# In bytes of files. A table takes three to four times that.
ROOM = int(os.environ.get("ENSEMBLE_LAB_ROOM_MB", "100")) * MEGABYTE
WHILE_READ = 1.5  # a file's further room, as a multiple of its size
SMALL_FILE = 4 * MEGABYTE
LARGE_SHARE = 0.65  # so that a few large files cannot shut out a class's small ones
NO_ROOM = "application/x-no-room"  # the type of the empty file that stands for a refused one
REFUSED_FILE = (
    '--0\r\nContent-Disposition: form-data; name="file"; filename="refused"\r\n'
    f"Content-Type: {NO_ROOM}\r\n\r\n\r\n--0--\r\n"
).encode()

TABLES: dict[int, int] = {}  # each holder's bytes, by its id


def hold(holder: object, size: int) -> None:
    """A table outlives its file in the uploader, and a pasted one never had one."""
    if id(holder) not in TABLES:
        weakref.finalize(holder, TABLES.pop, id(holder))
    TABLES[id(holder)] = size


def release(file_id: str) -> None:
    """Streamlit keeps a file whose uploader has left the screen until the visit ends."""
    if run := get_script_run_ctx():
        cast(MemoryUploadedFileManager, run.uploaded_file_mgr).remove_file(run.session_id, file_id)


def stored_sizes() -> list[int]:
    store = cast(MemoryUploadedFileManager, runtime.get_instance().uploaded_file_mgr).file_storage
    return [len(file.data) for files in list(store.values()) for file in list(files.values())]


def fits(size: int, stored: list[int], arriving: list[int]) -> bool:
    total = max(sum(stored), sum(TABLES.values())) + sum(arriving) + size
    to_read = WHILE_READ * max([size, *stored, *arriving])  # files are read one at a time
    return total + to_read <= ROOM and (size <= SMALL_FILE or total <= LARGE_SHARE * ROOM)


@dataclass
class UploadGate:
    app: ASGIApp
    arriving: list[int] = field(default_factory=list)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":  # only uploads use it
            return await self.app(scope, receive, send)
        size = min(int(Headers(scope=scope).get("content-length", MOST_BYTES)), MOST_BYTES)
        if not fits(size, stored_sizes(), self.arriving):
            return await self.turn_away(scope, receive, send)
        self.arriving.append(size)
        try:
            await self.app(scope, receive, send)
        finally:
            self.arriving.remove(size)

    async def turn_away(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The page gets an empty file, and can say why in the learner's language."""
        async for _ in Request(scope, receive).stream():
            pass  # a browser reads no answer until it has sent everything

        async def refused_file() -> Message:
            return {"type": "http.request", "body": REFUSED_FILE}

        headers = MutableHeaders(scope=scope)
        headers["content-type"] = "multipart/form-data; boundary=0"
        headers["content-length"] = str(len(REFUSED_FILE))
        await self.app(scope, refused_file, send)
