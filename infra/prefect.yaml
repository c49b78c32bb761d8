# The deployments, for a work pool. Where daily-puzzles is installed, and PREFECT_API_URL is set:
#   prefect work-pool create puzzles --type process
#   prefect --no-prompt deploy --all --prefect-file infra/prefect.yaml
#   prefect worker start --pool puzzles --limit 3
# Runs take their settings from the worker's folder and environment, so no secret is stored in Prefect.
name: daily-puzzles

# The code is installed on the worker, so there is nothing to fetch.
pull:
  - prefect.deployments.steps.set_working_directory:
      directory: .

deployments:
  - name: nightly
    entrypoint: flows.runs.nightly
    work_pool: &pool
      name: puzzles
      job_variables:
        working_dir: . # the worker's own folder, where a temporary one would lose the home
    schedules:
      - cron: "5 2 * * *"
        timezone: UTC

  - name: release
    entrypoint: flows.runs.release
    work_pool: *pool
    schedules:
      - cron: "*/15 * * * *" # meets midnight in every time zone, and retries a failure
    # No limit: a server that is killed can lose track of its places, and would start no release again.
    # Releases take turns by the database's locks, and one does for all those that were missed.
    concurrency_limit: null

  - name: backfill
    entrypoint: flows.runs.backfill
    work_pool: *pool
    # Keep this under the sum of the workers' --limit, so that the release at midnight finds a place.
    concurrency_limit:
      limit: 2
      collision_strategy: ENQUEUE
