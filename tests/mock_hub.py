"""Enough of the Hub's HTTP interface to upload a model and download it again."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote

TOKEN = "hf_test"
COMMIT = "c0ffee" + "0" * 34


def mock_hub():
    """A handler class, and its state: name -> {"private": ..., "branches": {name: files}}."""
    repositories = {}

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def reply(self, body, status=200, **headers):
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content_Length": len(body), **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        @property
        def authorised(self):
            return self.headers["Authorization"] == f"Bearer {TOKEN}"

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            url = f"http://{self.headers['Host']}"
            if not self.authorised:
                return self.reply({"error": "Invalid credentials"}, 401)
            if self.path == "/api/validate-yaml":
                return self.reply({})
            if self.path == "/api/repos/create":
                request = json.loads(body)
                name = f"{request['organization']}/{request['name']}"
                private = request.get("private") or request.get("visibility") == "private"
                repositories.setdefault(name, {"private": private, "branches": {"main": {}}})
                return self.reply({"url": f"{url}/{name}"})
            name, action, branch = re.match(
                r"/api/models/(.+?/.+?)/(\w+)/([^?]+)", self.path
            ).groups()
            branches = repositories[name]["branches"]
            if action == "branch":
                branches.setdefault(branch, {})
                return self.reply({})
            if action == "preupload":
                modes = {"uploadMode": "regular", "shouldIgnore": False}
                return self.reply({"files": [{**f, **modes} for f in json.loads(body)["files"]]})
            for line in map(json.loads, body.splitlines()):
                if line["key"] == "file":
                    branches[branch][line["value"]["path"]] = base64.b64decode(
                        line["value"]["content"]
                    )
                elif line["key"] == "deletedFile":
                    del branches[branch][line["value"]["path"]]
            return self.reply({"commitUrl": f"{url}/{name}/commit/{COMMIT}", "commitOid": COMMIT})

        def do_GET(self):
            path = unquote(self.path).partition("?")[0].removeprefix("/api/models")
            name, action, branch, file = re.fullmatch(
                r"/([^/]+/[^/]+)(?:/(\w+)/([^/]+)/?(.*))?", path
            ).groups()
            repository = repositories.get(name)
            if repository is None or (repository["private"] and not self.authorised):
                return self.reply({}, 404, X_Error_Code="RepoNotFound")
            commits = {hashlib.sha1(b.encode()).hexdigest(): b for b in repository["branches"]}
            branch = commits.get(branch, branch or "main")
            commit, files = (
                hashlib.sha1(branch.encode()).hexdigest(),
                repository["branches"][branch],
            )
            if action in (None, "revision"):
                siblings = [{"rfilename": file} for file in files]
                return self.reply({"id": name, "sha": commit, "siblings": siblings})
            if action == "tree" and not file:
                entries = [
                    {"type": "file", "path": p, "size": len(c), "oid": "0"}
                    for p, c in files.items()
                ]
                return self.reply(entries)
            if file not in files:
                return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)
            tag = hashlib.sha1(files[file]).hexdigest()
            return self.reply(files[file], ETag=f'"{tag}"', X_Repo_Commit=commit)

        do_HEAD = do_GET

    return Handler, repositories
