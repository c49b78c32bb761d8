"""What can be checked of infra/ without Docker or AWS. tests/flows runs prefect.yaml on a real worker."""

import re
import shlex
from pathlib import Path

import pytest
import yaml

from puzzles.cli import app
from puzzles.pipeline.runs import run_nightly
from puzzles.settings import load_settings
from tools.standby_function import function_code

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
        query = {
            "embed": {"value": ""},
            "a": {"value": "1", "multiValue": [{"value": "1"}, {"value": "%26"}]},
        }
        moved = page.evaluate(
            f"request => {{ {code}; return handler({{request}}) }}", {"uri": "/en/hex", "querystring": query}
        )
    assert moved["headers"]["location"]["value"] == "./hex/?embed&a=1&a=%26"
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


def test_cloudfront_answers_a_missing_key_with_the_sites_own_page_and_404(resources, new_site, remembering):
    run_nightly(site := new_site(games="hex", days_ahead=0))
    answers = resources["Distribution"]["DistributionConfig"]["CustomErrorResponses"]
    assert {(each["ErrorCode"], each["ResponseCode"]) for each in answers} == {(403, 404), (404, 404)}
    assert all(site.bucket.get(each["ResponsePagePath"].removeprefix("/")) for each in answers)


def test_the_standby_is_private_and_its_function_only_reads_it(resources):
    assert list(resources["StandbyBucket"]["PublicAccessBlockConfiguration"].values()) == [True] * 4
    assert [s["Effect"] for s in resources["StandbyBucketPolicy"]["PolicyDocument"]["Statement"]] == ["Deny"]
    assert "Standby" not in str(resources["Distribution"])
    statements = resources["StandbyRole"]["Policies"][0]["PolicyDocument"]["Statement"]
    actions = {action for s in statements if "StandbyBucket" in str(s["Resource"]) for action in s["Action"]}
    assert actions == {"s3:GetObject", "s3:ListBucket"}


def test_the_template_has_todays_standby_code_and_can_be_deployed_without_an_upload(resources):
    assert resources["StandbyFunction"]["Code"]["ZipFile"] == function_code(), "run tools.standby_function"
    assert TEMPLATE.stat().st_size < 51_200
