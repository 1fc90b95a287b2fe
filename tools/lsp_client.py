"""A small editor that drives `fanout lsp`, for scripts."""

import json
import queue
import subprocess
import threading
from pathlib import Path
from typing import IO, Any, Self

Json = Any

PATIENCE_SECONDS = 120


class Editor:
    """Starts the server, and shuts it down at the end of a `with` block. Nothing is ever saved."""

    def __init__(self, fanout: str) -> None:
        self.server = subprocess.Popen([fanout, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.texts: dict[Path, str] = {}
        self.counter = 0
        threading.Thread(target=self.listen, args=[self.server.stdout], daemon=True).start()
        capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
        self.ask("initialize", {"processId": None, "rootUri": None, "capabilities": capabilities})
        self.send(method="initialized", params={})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.ask("shutdown", None)
            self.send(method="exit")
            self.server.wait(PATIENCE_SECONDS)
        finally:
            self.server.kill()

    def listen(self, stream: IO[bytes]) -> None:
        while header := stream.readline():
            stream.readline()
            self.inbox.put(json.loads(stream.read(int(header.removeprefix(b"Content-Length:")))))
        self.inbox.put(None)

    def send(self, **message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Json:
        message = self.inbox.get(timeout=PATIENCE_SECONDS)
        if message is None:
            raise ConnectionError("the server has ended")
        return message

    def ask(self, method: str, params: Json) -> Json:
        self.counter += 1
        self.send(id=self.counter, method=method, params=params)
        while (message := self.receive()).get("id") != self.counter:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']['message']}")
        return message["result"]

    def type(self, file: Path, text: str) -> list[Json]:
        """Opens a file with this text, or changes it. Returns the first diagnostics of that text."""
        self.counter += 1
        document = {"uri": file.as_uri(), "version": self.counter}
        if file in self.texts:
            changes = [{"text": text}]
            self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": changes})
        else:
            opened = {**document, "languageId": "helm", "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": opened})
        self.texts[file] = text
        while (params := self.receive().get("params", {})).get("version") != self.counter:
            pass
        return list(params["diagnostics"])

    def wait_until_idle(self, file: Path) -> None:
        """Code actions are answered only when all the work on the text is done."""
        start = {"line": 0, "character": 0}
        place = {"textDocument": {"uri": file.as_uri()}, "range": {"start": start, "end": start}}
        self.ask("textDocument/codeAction", {**place, "context": {"diagnostics": []}})

    def position(self, file: Path, text: str) -> Json:
        """The place of the last character of the first `text` in an open file."""
        lines = self.texts[file][: self.texts[file].index(text) + len(text) - 1].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        return {"textDocument": {"uri": file.as_uri()}, "position": position}


def hover(fanout: str, file: Path, text: str) -> str | None:
    """The Markdown that an editor shows over the last character of the first `text` in a file."""
    file = file.absolute()
    with Editor(fanout) as editor:
        editor.type(file, file.read_text(encoding="utf-8"))
        answer = editor.ask("textDocument/hover", editor.position(file, text))
    return str(answer["contents"]["value"]) if answer else None
