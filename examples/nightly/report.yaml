description: Adds up each customer's orders.
parameters:
  DATABASE: out/orders.db
  REPORT: out/report.csv
transforms:
  Orders:
    type: table-input
    with:
      url: "${DATABASE}"
      sql: select customer, total from orders order by customer
      fields: {total: decimal}
  By customer:
    type: group
    from: Orders
    with:
      by: customer
      aggregates: {orders: count(*), total: sum(total)}
  Write:
    type: csv-output
    from: By customer
    with: {file: "${REPORT}"}
