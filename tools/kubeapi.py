"""A client of the API server that kubectl points at, for the tools that record its answers."""

import contextlib
import functools
import http.client
import json
import subprocess
import urllib.parse
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

MANAGER = "recorder"


class RefusedError(Exception):
    """The server refused an object that was to be stored."""


class Server:
    """Talks through `kubectl proxy`, because `kubectl apply` rewords the messages that a controller gets.

    An answer is `{"stored": OBJECT, "warnings": [...]}` or `{"refused": MESSAGE, "causes": [...]}`.
    """

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address)
        self.get = functools.cache(lambda path: self.send("GET", path)["stored"])

    def send(self, method: str, path: str, body: Json | None = None, headers: dict[str, str] | None = None) -> Json:
        content_type = "application/apply-patch+yaml" if method == "PATCH" else "application/json"
        data = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        self.connection.request(method, path, data, {"Content-Type": content_type} | (headers or {}))
        response = self.connection.getresponse()
        text = response.read()
        # An answer is plain text when the server's handler panics, as 1.34 does on a successPolicy without completions.
        content: Json = json.loads(text) if text.startswith(b"{") else {"message": text.decode()}
        if response.status >= 400:
            return {"refused": content["message"], "causes": content.get("details", {}).get("causes", [])}
        warnings = [json.loads(text.split(" ", 2)[2]) for text in response.headers.get_all("Warning", [])]
        return {"stored": content, "warnings": warnings}

    def collection(self, body: Json) -> str:
        """The URL of the objects of its kind. A namespaced object that names no namespace is in `default`."""
        version = body["apiVersion"]
        root = f"/apis/{version}" if "/" in version else f"/api/{version}"
        resource = next(r for r in self.get(root)["resources"] if r["kind"] == body["kind"] and "/" not in r["name"])
        namespace = body.get("metadata", {}).get("namespace") or "default"
        return root + (f"/namespaces/{namespace}/" if resource["namespaced"] else "/") + str(resource["name"])

    def url(self, body: Json) -> str:
        return f"{self.collection(body)}/{urllib.parse.quote(str(body['metadata']['name']), safe='')}"

    def apply(self, body: Json, dry_run: bool = True, manager: str = MANAGER) -> Json:
        query = f"fieldManager={manager}&force=true" + ("&dryRun=All" if dry_run else "")
        return self.send("PATCH", f"{self.url(body)}?{query}", body)

    def store(self, body: Json, manager: str = MANAGER) -> Json:
        """Applies an object that must be valid, and returns it as it is stored."""
        answer = self.apply(body, dry_run=False, manager=manager)
        if "refused" in answer:
            raise RefusedError(f"the server refused {json.dumps(body)}: {answer['refused']}")
        stored: Json = answer["stored"]
        return stored

    def create(self, body: Json, headers: dict[str, str] | None = None) -> Json:
        return self.send("POST", f"{self.collection(body)}?dryRun=All", body, headers)

    def delete(self, body: Json) -> None:
        self.send("DELETE", f"{self.url(body)}?propagationPolicy=Background")


@contextlib.contextmanager
def proxied_server() -> Iterator[Server]:
    command = ["kubectl", "proxy", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as proxy:
        try:
            assert proxy.stdout
            yield Server(proxy.stdout.readline().split()[-1])
        finally:
            proxy.terminate()
