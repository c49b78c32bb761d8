"""Throwaway PostgreSQL, PgBouncer and S3 servers on loopback."""

import json
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import boto3
import psycopg
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from puzzles.store.schema import open_store
from tools.testbed.programs import install_pgbouncer, install_servers

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client

HOST = "127.0.0.1"
PATIENCE = 120
MEMORY, ROOM = Path("/dev/shm"), 8 << 30
"""Servers keep their files in memory where there is this much room: the tests make hundreds of databases."""


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [held.getsockname()[1] for held in sockets]


def _memory_folder() -> Path | None:
    return MEMORY if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM else None


class Server:
    """A process with a folder of its own, both gone after the `with` block."""

    stop_signal = signal.SIGKILL

    def __init__(self, durable: bool = False) -> None:
        """Only a benchmark needs to wait for the disk."""
        self.programs = install_servers()
        self.folder = Path(tempfile.mkdtemp(prefix="puzzles-", dir=None if durable else _memory_folder()))
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _unprivileged(self) -> dict[str, Any]:
        """How to start a server that refuses to run as root."""
        if os.geteuid():
            return {}
        nobody = pwd.getpwnam("nobody")
        os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def _launch(self, command: list[Any], probe: Callable[[], object], **how: Any) -> None:
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output, **how)
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                probe()
                return
            except (psycopg.OperationalError, BotoCoreError, ClientError) as error:
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-3000:]}") from error
                time.sleep(0.1)


class Postgres(Server):
    stop_signal = signal.SIGINT  # a fast shutdown, which does not wait for clients

    def __init__(self, durable: bool = False) -> None:
        super().__init__(durable)
        self._options = [] if durable else ["-F"]
        (self.port,) = free_ports(1)
        self.password = secrets.token_hex(12)
        self._user = self._unprivileged()

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://puzzles:{self.password}@{HOST}:{self.port}/{database}"

    def start(self) -> None:
        if not (self.folder / "data").exists():
            self._initialise()
        command = [self.programs / "postgres", "-D", "data", "-h", HOST, "-p", str(self.port), "-k", ""]
        self._launch(command + self._options, lambda: psycopg.connect(self.url()).close(), **self._user)

    def new_database(self, migrated: bool = True) -> str:
        """It has no rows. Its tables are copied from a template, which is quicker than migrating."""
        return self.url(self._copy(self._migrated if migrated else "template1"))

    @cached_property
    def _migrated(self) -> str:
        name = self._copy("template1")
        open_store(self.url(name)).close()
        return name

    def _copy(self, template: str) -> str:
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return name

    def _initialise(self) -> None:
        password = self.folder / "password"
        password.write_text(self.password)
        password.chmod(0o644)  # the folder itself is private
        options = ["-Ddata", "-Upuzzles", "-EUTF8", "--no-locale", "--no-sync", "-Ascram-sha-256"]
        command = [str(self.programs / "initdb"), *options, "--pwfile=password"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self._user)


class PgBouncer(Server):
    """In transaction mode, where a client has a session only until it commits."""

    def __init__(self, postgres: Postgres) -> None:
        super().__init__()
        self._postgres = postgres
        (self.port,) = free_ports(1)

    def url(self, direct: str) -> str:
        return direct.replace(f":{self._postgres.port}/", f":{self.port}/")

    def start(self) -> None:
        files = {
            "users": f'"puzzles" "{self._postgres.password}"\n',
            "pgbouncer.ini": f"[databases]\n* = host={HOST} port={self._postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n",
        }
        for name, text in files.items():
            (self.folder / name).write_text(text)
            (self.folder / name).chmod(0o644)  # the folder itself is private
        command, url = [*install_pgbouncer(), "pgbouncer.ini"], self.url(self._postgres.url())
        self._launch(command, lambda: psycopg.connect(url).close(), **self._unprivileged())


class S3(Server):
    """SeaweedFS, which checks signatures as the real service does."""

    def __init__(self, durable: bool = False) -> None:
        super().__init__(durable)
        self._ports = free_ports(8)
        self.port = self._ports[0]
        self.endpoint = f"http://{HOST}:{self.port}"
        self.environment = {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ACCESS_KEY_ID": "publisher",
            "AWS_SECRET_ACCESS_KEY": secrets.token_hex(16),
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.client: S3Client = boto3.client(
            "s3",
            endpoint_url=self.endpoint,
            aws_access_key_id=self.environment["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=self.environment["AWS_SECRET_ACCESS_KEY"],
            region_name="us-east-1",
            config=Config(retries={"total_max_attempts": 1}, request_checksum_calculation="when_required"),
        )

    def start(self) -> None:
        keys = {"accessKey": "publisher", "secretKey": self.environment["AWS_SECRET_ACCESS_KEY"]}
        identities = [
            {"name": "publisher", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]},
            {"name": "anonymous", "actions": ["Read"]},
        ]
        (self.folder / "s3.json").write_text(json.dumps({"identities": identities}))
        names = [
            f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")
        ]
        command = [
            *(self.programs / "weed", "server", "-dir=.", "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"),
            *(f"-ip={HOST}", f"-ip.bind={HOST}", "-master.telemetry=false", "-master.peers=none"),
            *("-master.volumeSizeLimitMB=256", "-volume.max=1000", "-volume.minFreeSpace=0"),
            *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
            *(f"-{name}={port}" for name, port in zip(names, self._ports, strict=True)),
        ]
        one_volume_a_bucket = os.environ | {"WEED_MASTER_VOLUME_GROWTH_COPY_1": "1"}
        self._launch(command, self._write_something, env=one_volume_a_bucket)

    def new_bucket(self) -> str:
        name = f"test-{secrets.token_hex(6)}"
        self.client.create_bucket(Bucket=name)
        return name

    def _write_something(self) -> None:
        self.client.put_object(Bucket=self.new_bucket(), Key="probe", Body=b"ready")
