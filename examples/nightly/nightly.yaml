description: >
  Waits for a file of made-up orders, loads it into SQLite, writes a report and archives the file.
  To see the alert, give it a file of another kind with -p SAMPLE=examples/data/sales.csv.
parameters:
  OUT: out
  SAMPLE: orders.csv
  WAIT: 30m
actions:
  deliver:
    description: Stands in for the system that sends the file. A real load starts at the next action.
    type: files
    with: {copy: "${SAMPLE}", to: "${OUT}/inbox/orders.csv", overwrite: true}
    on-failure: alert
  arrival:
    type: file-exists
    with: {file: "${OUT}/inbox/orders.csv", wait: "${WAIT}", stable-for: 1s}
    on-failure: late
  load:
    type: pipeline
    with:
      file: load.yaml
      parameters: {IN: "${OUT}/inbox/orders.csv", DATABASE: "${OUT}/orders.db"}
    retries: 1
    timeout: 10m
    on-failure: alert
  report:
    type: pipeline
    with:
      file: report.yaml
      parameters: {DATABASE: "${OUT}/orders.db", REPORT: "${OUT}/report.csv"}
    on-failure: alert
  stamp:
    type: set
    with:
      calculate:
        STAMP: to_text(now(), 'yyyyMMdd-HHmmss', 'UTC')
  archive:
    type: files
    with: {move: "${OUT}/inbox/orders.csv", to: "${OUT}/archive/orders-${STAMP}.csv"}
    on-success: end
    on-failure: alert
  late:
    description: A test that comes out false is only a branch, so this makes it a failure.
    type: abort
    with: {message: "No orders came within ${WAIT}"}
    on-failure: alert
    on-success: end
  alert:
    description: A real one would send mail, with a command action. The workflow still fails.
    type: log
    with: {message: "ALERT: the nightly load of orders has failed"}
