"""The deployments and their schedules. `python -m flows.schedules` registers and runs them."""

from typing import Any, cast

from prefect import Flow, serve
from prefect.client.schemas.objects import ConcurrencyLimitConfig, ConcurrencyLimitStrategy
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron, Schedule
from prefect.types.entrypoint import EntrypointType

from flows.runs import backfill, nightly, release
from puzzles.settings import Settings, load_settings

EVERY_QUARTER_HOUR = "*/15 * * * *"
"""It meets midnight in every time zone, and retries a release that failed."""

IN_TURN = ConcurrencyLimitConfig(limit=1, collision_strategy=ConcurrencyLimitStrategy.ENQUEUE)
"""Backfills are long, and must not take every place from the release at midnight.

Releases have no limit, and take turns by the database's locks. A Prefect server that is killed can lose
track of a limit's places, and would then start no release again.
"""


def deployments(settings: Settings) -> list[RunnerDeployment]:
    hour, minute = map(int, settings.nightly_at.split(":"))
    timed: list[tuple[Flow[..., Any], Schedule | None, ConcurrencyLimitConfig | None]] = [
        (nightly, Cron(f"{minute} {hour} * * *", timezone=settings.timezone), None),
        (release, Cron(EVERY_QUARTER_HOUR), None),
        (backfill, None, IN_TURN),
    ]
    return [
        cast(
            RunnerDeployment,
            run.to_deployment(
                run.name,
                schedule=schedule,
                concurrency_limit=limit,
                entrypoint_type=EntrypointType.MODULE_PATH,
            ),
        )
        for run, schedule, limit in timed
    ]


if __name__ == "__main__":
    # Pausing the schedules at shutdown would drop the runs that fall due while this is stopped.
    serve(*deployments(load_settings()), pause_on_shutdown=False, print_starting_message=False, limit=3)
