"""A bucket on S3, or on a store that speaks its protocol. It takes the usual `AWS_*` settings."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from puzzles.buckets.files import BOOKKEEPING, MARKER, File, cache_control, content_type
from puzzles.errors import InputError, OutageError

CONFIG = Config(
    connect_timeout=10,
    read_timeout=30,
    retries={"mode": "standard"},
    parameter_validation=False,
    # Stores other than AWS refuse the checksums that boto3 would otherwise add.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
QUICK = Config(connect_timeout=5, read_timeout=10)
KEY_ADVICE = "check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and what they are allowed"
ADVICE = {
    "AccessDenied": KEY_ADVICE,
    "InvalidAccessKeyId": KEY_ADVICE,
    "SignatureDoesNotMatch": KEY_ADVICE,
    "NoSuchBucket": "create the bucket, or correct its address in the settings",
    "RequestTimeTooSkewed": "set this machine's clock right",
}


class S3Bucket:
    def __init__(
        self, url: str, setting: str = "publish_url", quick: bool = False, profile: str | None = None
    ) -> None:
        self._name, _, prefix = url.removeprefix("s3://").partition("/")
        if not re.fullmatch(r"[\w.-]{3,255}", self._name):
            raise InputError(f"{setting} must look like s3://bucket/prefix, with the keys in AWS_* variables")
        self._prefix = f"{prefix.strip('/')}/".lstrip("/")
        self.url = f"s3://{self._name}/{self._prefix}"
        try:
            self._client = boto3.Session(profile_name=profile).client(
                "s3", config=CONFIG.merge(QUICK) if quick else CONFIG
            )
        except (BotoCoreError, ValueError) as error:
            raise InputError(f"the AWS settings cannot be used: {error}") from None
        self._client.meta.events.register("before-sign.s3", _send_at_once)

    def put(self, file: File) -> None:
        with self._outages("write", file.key):
            self._put(file)

    def create(self, file: File) -> None:
        if self.get(file.key) is None:  # some stores ignore the condition
            with self._outages("write", file.key), _passing(409, 412):
                with _passing(400, 501):  # and some refuse it
                    return self._put(file, IfNoneMatch="*")
                self._put(file)
        return None

    def get(self, key: str) -> bytes | None:
        with self._outages("read", key), suppress(self._client.exceptions.NoSuchKey):
            return self._client.get_object(Bucket=self._name, Key=self._prefix + key)["Body"].read()
        return None

    def delete(self, key: str) -> None:
        with self._outages("delete", key), _passing(404):  # Google Cloud Storage's answer to a missing key
            self._client.delete_object(Bucket=self._name, Key=self._prefix + key)

    def listing(self) -> Iterator[tuple[str, str]]:
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=self._name, Prefix=self._prefix)
        with self._outages("list", ""):
            for page in pages:
                for item in page.get("Contents", ()):
                    if (key := item["Key"].removeprefix(self._prefix)) not in BOOKKEEPING:
                        yield key, item["ETag"].strip('"')

    def time(self) -> dt.datetime | None:
        answer: Any
        with self._outages("read", MARKER):
            try:
                answer = self._client.get_object(Bucket=self._name, Key=self._prefix + MARKER)
                answer["Body"].read()
            except ClientError as error:  # a refusal has a date too, and a wrong clock causes one
                answer = error.response
        with suppress(KeyError, ValueError):
            sent = parsedate_to_datetime(answer["ResponseMetadata"]["HTTPHeaders"]["date"])
            return sent if sent.tzinfo else sent.replace(tzinfo=dt.UTC)
        return None

    def is_away(self) -> bool:
        return False

    def _put(self, file: File, **conditions: Any) -> None:
        self._client.put_object(
            Bucket=self._name,
            Key=self._prefix + file.key,
            Body=file.body,
            ContentType=content_type(file.key),
            CacheControl=cache_control(file.key),
            **conditions,
        )

    @contextmanager
    def _outages(self, verb: str, key: str) -> Iterator[None]:
        try:
            yield
        except ClientError as error:
            # The server's own message is left out, since it can quote the access key.
            code = error.response.get("Error", {}).get("Code", "an error")
            advice = ADVICE.get(code, "run again once the store is back")
            raise OutageError(f"cannot {verb} {self.url}{key}: S3 answered {code}: {advice}") from None
        except BotoCoreError as error:
            raise OutageError(f"cannot {verb} {self.url}{key}: {error}") from None


def _send_at_once(request: Any, **_: object) -> None:
    """Our files are too small to be worth a round trip that asks whether they are welcome."""
    del request.headers["Expect"]


@contextmanager
def _passing(*statuses: int) -> Iterator[None]:
    """Take these answers as no error, unless it is the bucket that is missing."""
    try:
        yield
    except ClientError as error:
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")
        if status not in statuses or error.response.get("Error", {}).get("Code") == "NoSuchBucket":
            raise
