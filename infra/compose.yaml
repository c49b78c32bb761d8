# A whole site on one machine. Put POSTGRES_PASSWORD and S3_SECRET_KEY (letters and digits) in infra/.env:
#   docker compose -f infra/compose.yaml up --build --detach
# Ports are open to this machine only. Put a proxy with TLS in front of the site, the editor and the collector.
name: daily-puzzles

x-image: &image
  build:
    context: ..
    dockerfile: infra/Dockerfile
  init: true
  restart: unless-stopped
  logging: &logging
    driver: local # rotates, where the default fills the disk

x-app: &app
  <<: *image
  environment:
    PUZZLES_DATABASE_URL: postgresql://puzzles:${POSTGRES_PASSWORD:?set it in infra/.env}@postgres/puzzles
    PUZZLES_PUBLISH_URL: s3://puzzles
    PUZZLES_SECRET: ${PUZZLES_SECRET:-}
    PUZZLES_LANGUAGES: ${PUZZLES_LANGUAGES:-}
    PUZZLES_GAMES: ${PUZZLES_GAMES:-}
    PUZZLES_REVIEW: ${PUZZLES_REVIEW:-}
    PUZZLES_TIMEZONE: ${PUZZLES_TIMEZONE:-}
    PUZZLES_DAYS_AHEAD: ${PUZZLES_DAYS_AHEAD:-}
    PUZZLES_WEBHOOK_URL: ${PUZZLES_WEBHOOK_URL:-}
    PUZZLES_STANDBY_URL: ${PUZZLES_STANDBY_URL:-}
    PUZZLES_STANDBY_DAYS: ${PUZZLES_STANDBY_DAYS:-}
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_ACCESS_KEY_ID: puzzles
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in infra/.env}
    AWS_DEFAULT_REGION: us-east-1
    PREFECT_API_URL: http://prefect:4200/api
  volumes:
    - home:/var/lib/puzzles # a puzzles.toml here is read by every service
  depends_on:
    setup:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: puzzles
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in infra/.env}
    configs:
      - source: prefect-database
        target: /docker-entrypoint-initdb.d/prefect.sql
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=puzzles]
      interval: 5s
      retries: 24

  # Only its S3 API asks for keys, and that cannot listen without a gRPC port beside it which asks for none.
  # So the store has no network, and `s3` passes requests on to its socket.
  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    logging: *logging
    network_mode: none
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=256
      - -volume.max=1000
      - -s3
      - -s3.localSocket=/data/s3.sock
      - -s3.port.iceberg=0
      - -s3.config=/etc/seaweedfs/keys.json
    configs:
      - source: s3-keys
        target: /etc/seaweedfs/keys.json
    volumes:
      - s3:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      retries: 24

  s3:
    image: alpine/socat:1.8.0.0
    init: true
    restart: unless-stopped
    logging: *logging
    command: ["TCP-LISTEN:8333,fork,reuseaddr,nodelay,backlog=128", "UNIX-CONNECT:/data/s3.sock"]
    volumes:
      - s3:/data:ro
    depends_on:
      seaweedfs:
        condition: service_healthy

  prefect:
    <<: *image
    command: [prefect, server, start, --host, 0.0.0.0]
    environment:
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://puzzles:${POSTGRES_PASSWORD:?set it in infra/.env}@postgres/prefect
      PREFECT_SERVER_UI_API_URL: /api
      # In memory, a lease dies with the server, and the place that it held is never given back.
      PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE: prefect.server.concurrency.lease_storage.filesystem
      PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED: events,flow_runs # deletes runs after 90 days
    volumes:
      - prefect:/var/lib/puzzles # the leases
    ports:
      - 127.0.0.1:4200:4200
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:4200/api/health')"]
      interval: 10s
      start_period: 3m

  # Makes the bucket and the deployments, and asks for a first run. It is safe to repeat.
  setup:
    <<: *app
    restart: "no"
    command:
      - sh
      - -ec
      - |
        python -c "import boto3; s3 = boto3.client('s3'); s3.list_buckets()['Buckets'] or s3.create_bucket(Bucket='puzzles')"
        prefect work-pool create puzzles --type process --overwrite
        prefect --no-prompt deploy --all --prefect-file /opt/puzzles/prefect.yaml
        prefect deployment run nightly/nightly
    depends_on:
      prefect:
        condition: service_healthy
      s3:
        condition: service_started

  worker:
    <<: *app
    command: [prefect, worker, start, --pool, puzzles, --limit, "3"]

  editor:
    <<: *app
    command: [puzzles, editor, --host, 0.0.0.0, --port, "8001"]
    ports:
      - 127.0.0.1:8001:8001

  site:
    <<: *app
    command: [puzzles, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000

  # Pages send to it once `[site] collect_url` is its public address. It expects one proxy in front.
  collect:
    <<: *app
    command: [puzzles, collect, --host, 0.0.0.0, --port, "8002", --proxies, "1"]
    ports:
      - 127.0.0.1:8002:8002

configs:
  prefect-database:
    content: CREATE DATABASE prefect;
  s3-keys:
    content: |
      {"identities": [{
        "name": "puzzles",
        "credentials": [{"accessKey": "puzzles", "secretKey": "${S3_SECRET_KEY:?set it in infra/.env}"}],
        "actions": ["Admin", "Read", "Write", "List"]
      }]}

volumes:
  home:
  postgres:
  prefect:
  s3:
