# A Prometheus rule file. The jobs are named after the charts' Services, as their ServiceMonitors name them.
groups:
  - name: fleethub
    rules:
      - alert: FleetHubHasNoLeader
        expr: absent(leader_election_master_status{name="fleethub-hub"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No hub agent leads, or none is scraped
          description: Nothing is scheduled or rolled out. What was placed stays. Read the logs of the hub-agent pods.
      - alert: FleetMemberUnhealthy
        expr: max by (name) (fleethub_member_healthy) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The member {{ $labels.name }} is not healthy
          description: Run `kubectl describe membercluster {{ $labels.name }}` for the cause.
      - alert: FleetPlacementStuck
        # By placement alone, so that moving from one stage to another does not restart the clock.
        expr: count by (namespace, name) (fleet_workload_placement_status_last_timestamp_seconds{conditionType!="Completed"})
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The placement {{ $labels.name }} has not completed for 30 minutes
          description: Its first condition that is not True has the cause.
      - alert: FleetPlacementUnavailable
        expr: |
          max by (namespace, name) (fleethub_placement_clusters{state="available"}) == 0
          and max by (namespace, name) (fleethub_placement_clusters{state="selected"}) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: The placement {{ $labels.name }} is available on none of its clusters
          description: Its status.placementStatuses names the objects that fail on each.
      - alert: FleetReconcilesFailing
        expr: sum by (job, controller) (rate(fleet_workload_reconcile_errors_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.controller }} controller keeps failing
          description: Search the logs of {{ $labels.job }} for "reconcile failed".
      - alert: FleetQueueBacklog
        expr: |
          histogram_quantile(0.9, sum by (job, name, le) (
            rate(workqueue_queue_duration_seconds_bucket{job=~"fleethub-.*"}[5m])
          )) > 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Changes wait more than 5 s in the {{ $labels.name }} queue
          description: Check the CPU of {{ $labels.job }} and the latency of its API server.
      - alert: FleetAPICallsFailing
        expr: |
          sum by (job) (rate(rest_client_requests_total{job=~"fleethub-.*", method!="WATCH", code=~"error|401|403|429|5.."}[5m]))
          / sum by (job) (rate(rest_client_requests_total{job=~"fleethub-.*", method!="WATCH"}[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than a tenth of the API calls of {{ $labels.job }} fail
          description: 401 and 403 point to its credential or rights, the others to the API server or the network.
