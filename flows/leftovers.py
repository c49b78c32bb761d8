"""Clear away the runs that an outage left behind."""

import datetime as dt
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import GlobalConcurrencyLimitUpdate
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.exceptions import ObjectNotFound
from prefect.states import Cancelled, Crashed

UNDER_WAY = [StateType.PENDING, StateType.RUNNING, StateType.CANCELLING]


def cancel_missed_runs(deployment: UUID, started: dt.datetime) -> None:
    """Every run works from what the database lacks, so one does for all that were due when it started."""
    with get_client(sync_client=True) as client:
        due = {"before_": started}
        for run in _runs(client, deployment, [StateType.SCHEDULED], expected_start_time=due):
            if run.auto_scheduled:  # someone may be waiting for one that they asked for
                client.set_flow_run_state(run.id, Cancelled(message="Missed: another run did its work."))


def end_dead_runs(names: tuple[str, ...]) -> None:
    """Only for a server that has just started, with no runner yet: nothing that it lists can be alive."""
    with get_client(sync_client=True) as client:
        for name in names:
            try:
                deployment = client.read_deployment_by_name(f"{name}/{name}")
            except ObjectNotFound:
                continue
            for run in _runs(client, deployment.id, UNDER_WAY):
                client.set_flow_run_state(run.id, Crashed(message="Prefect stopped during it."), force=True)
            if (limit := deployment.global_concurrency_limit) and limit.active_slots:
                client.update_global_concurrency_limit(
                    limit.name, GlobalConcurrencyLimitUpdate(active_slots=0)
                )


def _runs(
    client: SyncPrefectClient, deployment: UUID, states: list[StateType], **more: object
) -> list[FlowRun]:
    wanted = {"deployment_id": {"any_": [deployment]}, "state": {"type": {"any_": states}}, **more}
    return client.read_flow_runs(flow_run_filter=FlowRunFilter.model_validate(wanted))
