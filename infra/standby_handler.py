"""The entry point of the stack's function. `tools.standby_function` puts it in the template."""

import datetime as dt
import os
from typing import Any

import boto3
from botocore.exceptions import ClientError

from puzzles.buckets.files import File, cache_control, content_type
from puzzles.buckets.standby_copy import PLAN, copy_due


class S3Place:
    def __init__(self, client: Any, name: str) -> None:
        self.client, self.name = client, name

    def get(self, key: str) -> bytes | None:
        try:
            return bytes(self.client.get_object(Bucket=self.name, Key=key)["Body"].read())
        except self.client.exceptions.NoSuchKey:
            return None

    def put(self, file: File, **conditions: str) -> None:
        headers = {"ContentType": content_type(file.key), "CacheControl": cache_control(file.key)}
        self.client.put_object(Bucket=self.name, Key=file.key, Body=file.body, **headers, **conditions)

    def create(self, file: File) -> None:
        try:
            if self.get(file.key) is None:
                self.put(file, IfNoneMatch="*")
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] not in (409, 412):
                raise

    def delete(self, key: str) -> None:
        self.client.delete_object(Bucket=self.name, Key=key)


def handler(event: object, context: object) -> list[str]:
    client = boto3.client("s3")
    standby, site = (S3Place(client, os.environ[name]) for name in ("STANDBY_BUCKET", "SITE_BUCKET"))
    if standby.get(PLAN) is None:  # the stack is new, or its standby is not in use
        return []
    names = copy_due(standby, site, dt.datetime.now(dt.UTC))
    if names:
        print("Put out", ", ".join(names))
    return names
