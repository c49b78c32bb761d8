"""What can be checked of infra/ without Docker or AWS. tests/flows runs prefect.yaml on a real worker."""

import re
import shlex
from pathlib import Path

import pytest
import yaml

from puzzles.cli import app
from puzzles.settings import load_settings

ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "infra" / "cloudformation.yaml"


@pytest.fixture(scope="module")
def resources():
    from cfnlint.decode import cfn_yaml

    return {name: each["Properties"] for name, each in cfn_yaml.load(str(TEMPLATE))["Resources"].items()}


def test_cfn_lint_passes_the_template_and_would_notice_a_slip():
    from cfnlint.api import lint

    assert lint(TEMPLATE.read_text()) == []
    assert lint(TEMPLATE.read_text().replace("MinTTL", "LeastTTL")) != []


def test_the_bucket_is_private_and_only_this_distribution_reads_it(resources):
    assert list(resources["Bucket"]["PublicAccessBlockConfiguration"].values()) == [True] * 4
    (allowed,) = (
        s for s in resources["BucketPolicy"]["PolicyDocument"]["Statement"] if s["Effect"] == "Allow"
    )
    assert allowed["Principal"] == {"Service": "cloudfront.amazonaws.com"}
    assert "${Distribution}" in allowed["Condition"]["StringEquals"]["AWS:SourceArn"]["Fn::Sub"]


def test_the_publisher_may_make_exactly_the_calls_that_the_code_makes(resources):
    needs = {"put_object": "PutObject", "get_object": "GetObject", "delete_object": "DeleteObject"}
    needs["list_objects_v2"] = "ListBucket"
    source = (ROOT / "puzzles" / "buckets" / "s3.py").read_text()
    calls = re.findall(r'_client\.(?:get_paginator\(")?(\w+)[("]', source)
    (policy,) = resources["PublisherRole"]["Policies"]
    statements = policy["PolicyDocument"]["Statement"]
    assert {action for s in statements for action in s["Action"]} == {f"s3:{needs[call]}" for call in calls}
    assert all("Bucket" in str(s["Resource"]) for s in statements)


def test_cloudfronts_function_serves_folders_by_their_index(resources, browser):
    uris = ["/", "/en/2027-01-04/hex/", "/v1/index.json", "/en/archive"]
    code = resources["DirectoryIndexes"]["FunctionCode"]
    with browser.new_page() as page:
        answers = page.evaluate(
            f"uris => {{ {code}; return uris.map(uri => handler({{request: {{uri}}}})) }}", uris
        )
    assert answers == [
        {"uri": "/index.html"},
        {"uri": "/en/2027-01-04/hex/index.html"},
        {"uri": "/v1/index.json"},
        {"statusCode": 301, "headers": {"location": {"value": "./archive/"}}},
    ]


def test_composes_services_use_commands_and_settings_that_exist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"\$\{\w+:-\}", '""', (ROOT / "infra" / "compose.yaml").read_text())
    services = yaml.safe_load(re.sub(r"\$\{\w+:\?.*?\}", "given", text))["services"]
    assert {"postgres", "s3", "prefect", "worker", "editor"} <= set(services)
    for name in ("editor", "site"):
        _, bound, _ = app.parse_args(services[name]["command"][1:], exit_on_error=False)
        assert services[name]["ports"] == [f"127.0.0.1:{bound.kwargs['port']}:{bound.kwargs['port']}"]
    settings = load_settings(services["worker"]["environment"])
    assert (settings.database, settings.bucket) == (
        "postgresql://puzzles:given@postgres/puzzles",
        "s3://puzzles",
    )


def test_the_image_does_not_run_as_root_and_its_build_sees_what_it_copies():
    text = (ROOT / "infra" / "Dockerfile").read_text()
    assert re.findall(r"(?m)^USER (\S+)", text.rpartition("\nFROM ")[2]) == ["10001"]
    copied = {
        path for line in re.findall(r"(?m)^COPY (?!--from)(.*)", text) for path in shlex.split(line)[:-1]
    }
    assert copied == set(re.findall(r"(?m)^!(.*)", (ROOT / "infra" / "Dockerfile.dockerignore").read_text()))
    assert all((ROOT / path).exists() for path in copied)
