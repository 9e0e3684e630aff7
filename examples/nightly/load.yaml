description: Loads a file of orders, all or none. Loading an order again replaces it.
parameters:
  IN: orders.csv
  DATABASE: out/orders.db
transforms:
  Orders:
    type: csv-input
    with:
      file: "${IN}"
      fields: {order: integer, day: date, customer: text, total: decimal}
  Load:
    type: table-output
    from: Orders
    with: {url: "${DATABASE}", table: orders, create: true, mode: upsert, keys: [order]}
