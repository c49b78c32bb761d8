"""Prefect flows and schedules: the only code that imports Prefect."""

import os

import puzzles  # noqa: F401 (it installs the old import paths)

# Prefect reads these when it is imported. A user's own values win.
for name, value in {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    "PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "180",
    "PREFECT_LOGGING_EXTRA_LOGGERS": "puzzles",
}.items():
    os.environ.setdefault(name, value)
