"""The kit's Prometheus metrics. Workqueue and client metrics are named as client-go names them."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("rest_client_requests", "API calls, by verb and HTTP status.", ["method", "code"])
REQUEST_SECONDS = Histogram("rest_client_request_duration_seconds", "Duration of API calls.", ["verb"])

QUEUE_DEPTH = Gauge("workqueue_depth", "Keys that wait for a worker.", ["name"])
QUEUE_ADDS = Counter("workqueue_adds", "Keys queued.", ["name"])
QUEUE_RETRIES = Counter("workqueue_retries", "Keys queued again after a failure.", ["name"])
QUEUE_SECONDS = Histogram("workqueue_queue_duration_seconds", "How long keys wait for a worker.", ["name"])

RECONCILES = Counter("fleet_workload_reconcile", "Reconciles, by result.", ["controller", "result"])
RECONCILE_ERRORS = Counter("fleet_workload_reconcile_errors", "Reconciles that failed.", ["controller"])
RECONCILE_SECONDS = Histogram("fleet_workload_reconcile_time_seconds", "Duration of reconciles.", ["controller"])
ACTIVE_WORKERS = Gauge("fleet_workload_active_workers", "Reconciles in progress.", ["controller"])
MAX_WORKERS = Gauge("fleet_workload_max_concurrent_reconciles", "Workers of a controller.", ["controller"])

LEADING = Gauge("leader_election_master_status", "1 while this process holds the lease.", ["name"])
