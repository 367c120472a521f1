"""An arena on loopback, and a client that times its requests."""

import asyncio
import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any


class Arena:
    def __init__(self, arbitro: Path, folder: Path, settings: str = "") -> None:
        self.arbitro, self.folder = arbitro, folder
        folder.mkdir()
        (folder / "arena.toml").write_text(settings)

    def start(self) -> None:
        # The system's interpreters: a version manager's wrapper would be charged to each start.
        environment = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]}
        self.process = subprocess.Popen([self.arbitro, "host", self.folder, "--port", "0"], stdout=subprocess.PIPE,
                                        env=environment)
        assert self.process.stdout is not None
        self.port = int(self.process.stdout.readline().strip(b"/\n").rpartition(b":")[2])

    def __enter__(self) -> "Arena":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()

    def invite(self, *words: str) -> list["Client"]:
        said = subprocess.check_output([self.arbitro, "invite", self.folder, "--json", *words])
        return [Client(self, name, invitation["key"]) for name, invitation in json.loads(said).items()]

    def cpu_seconds(self) -> float:
        """The server's, with its children that have ended."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    def peak_mebibytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


class Client:
    """Like a browser, it keeps a connection while the server does."""

    def __init__(self, arena: Arena, name: str, key: str) -> None:
        self.arena, self.name, self.key = arena, name, key
        self.times: list[float] = []
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.last_used = 0.0

    def hang_up(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def ask(self, path: str, body: bytes | None = None) -> bytes:
        """Any answer but a success is an error."""
        began = time.monotonic()
        if began - self.last_used > 4.5:  # The server is about to close it.
            self.hang_up()
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.arena.port)
        method, length = ("GET", "") if body is None else ("POST", f"Content-Length: {len(body)}\r\n")
        writer.write(f"{method} /{path} HTTP/1.1\r\nHost: arena\r\nAuthorization: Bearer {self.key}\r\n{length}\r\n"
                     .encode() + (body or b""))
        head = await reader.readuntil(b"\r\n\r\n")
        if b"chunked" in head:
            answer = b""
            while size := int(await reader.readline(), 16):
                answer += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        else:
            answer = await reader.readexactly(int(head.partition(b"Content-Length:")[2].split()[0]))
        self.last_used = time.monotonic()
        self.times.append(self.last_used - began)
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path}: {head[9:12].decode()} {answer.decode()}")
        return answer

    async def json(self, path: str) -> Any:
        return json.loads(await self.ask(path))

    async def upload(self, source: str, file: str = "bot.py") -> int:
        return int(json.loads(await self.ask(f"api/versions?file={file}", source.encode()))["version"])
