"""Start, watch and cancel a backfill on Prefect's workers, as the desk does."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from flows.api import configured_api, running_api
from flows.artifact import read_progress, summary_lines
from flows.services import keep_prefect_in
from puzzles.dates import Days, utc_now
from puzzles.errors import OutageError
from puzzles.redaction import redacted

if TYPE_CHECKING:
    from prefect.client.orchestration import SyncPrefectClient
    from prefect.client.schemas.objects import Artifact, FlowRun

SILENCE = dt.timedelta(minutes=5)
"""A run reports twice a minute, so one that has said nothing for this long went down with its machine."""
STOPPED = "Stopped before the end. What was made is kept: start it again to go on."


class Watched(NamedTuple):
    step: str
    done: int = 0
    total: int = 0
    ok: bool | None = None
    """None until it ends."""
    summary: str = ""


@dataclass(frozen=True)
class Backfills:
    """Each method raises OutageError when Prefect fails."""

    api: str
    deployment: UUID

    def start(self, days: Days, languages: Sequence[str], games: Sequence[str], name: str) -> str:
        """The run's id."""
        asked = {"first": str(days.first), "last": str(days.last), "languages": languages, "games": games}
        with _client(self.api) as client:
            return str(
                client.create_flow_run_from_deployment(self.deployment, parameters=asked, name=name).id
            )

    def watch(self, run_id: str) -> Watched:
        from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterFlowRunId

        with _client(self.api) as client:
            if (run := _find(client, run_id)) is None:
                return Watched("Ended", ok=False, summary="Prefect no longer has this run.")
            its_own = ArtifactFilter(flow_run_id=ArtifactFilterFlowRunId(any_=[run.id]))
            artifacts = {each.type: each for each in client.read_artifacts(artifact_filter=its_own)}
        return _watched(run, artifacts.get("progress"), artifacts.get("markdown"))

    def cancel(self, run_id: str) -> None:
        """A run that has ended stays as it is."""
        from prefect.states import Cancelled, Cancelling

        with _client(self.api) as client:
            if (run := _find(client, run_id)) and run.state and not run.state.is_final():
                # Only a run that a worker has taken has a process to stop.
                client.set_flow_run_state(run.id, Cancelled() if run.state.is_scheduled() else Cancelling())


def prefect_backfills(home: Path) -> Backfills | None:
    """None where there is no Prefect API, or no backfill is deployed to it."""
    if not (api := configured_api()):
        if not (api := running_api(home)):
            return None
        keep_prefect_in(home)
    from prefect.exceptions import ObjectNotFound

    with _client(api) as client:
        try:
            return Backfills(api, client.read_deployment_by_name("backfill/backfill").id)
        except ObjectNotFound:
            return None


@contextmanager
def _client(api: str) -> Iterator["SyncPrefectClient"]:
    import httpx
    from prefect.client.orchestration import SyncPrefectClient
    from prefect.settings import PREFECT_CLIENT_MAX_RETRIES, get_current_settings, temporary_settings

    own = get_current_settings().api
    key, password = (secret.get_secret_value() if secret else None for secret in (own.key, own.auth_string))
    try:
        with (
            temporary_settings({PREFECT_CLIENT_MAX_RETRIES: 1}),  # an editor is waiting
            SyncPrefectClient(
                api, api_key=key, auth_string=password, httpx_settings={"timeout": 15}
            ) as client,
        ):
            yield client
    except httpx.HTTPError as error:
        answer = isinstance(error, httpx.HTTPStatusError) and f"answered {error.response.status_code}"
        raise OutageError(
            f"the Prefect API {answer or 'does not answer'}: try again when it is back"
        ) from None


def _find(client: "SyncPrefectClient", run_id: str) -> "FlowRun | None":
    from prefect.exceptions import ObjectNotFound

    try:
        return client.read_flow_run(UUID(run_id))
    except ObjectNotFound:
        return None


def _watched(run: "FlowRun", progress: "Artifact | None", summary: "Artifact | None") -> Watched:
    assert run.state
    reached = Watched(*read_progress((progress and progress.description) or "Starting"))
    if run.state.is_scheduled():
        return Watched("Waiting for a Prefect worker")
    if run.state.is_final():
        lines = summary_lines(str(summary.data)) if summary else []
        if not lines and run.state.is_failed():
            lines = [redacted(run.state.message or "It failed: see Prefect's log.")]
        return reached._replace(ok=run.state.is_completed(), summary="\n".join(lines) or STOPPED)
    heard_at = max(run.state.timestamp, (progress and progress.updated) or run.state.timestamp)
    if utc_now() - heard_at > SILENCE:
        return reached._replace(ok=False, summary=STOPPED)
    return reached._replace(step="Stopping") if run.state.is_cancelling() else reached
