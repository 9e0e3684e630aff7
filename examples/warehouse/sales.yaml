description: Adds the sales of new files, each with the version of its customer that held on its day.
transforms:
  read:
    type: csv-input
    max-errors: 25%
    with:
      file: in/sales-*.csv
      incremental: true
      origin: {file: file, line: line}
      fields: {sale: integer, day: date, customer: text, quantity: integer, price: decimal}
  find customer:
    type: dimension-lookup
    from: read
    with:
      connection: warehouse
      table: dim_customer
      keys: {code: customer}
      at: day
      fields: [customer_id]
  check:
    type: validate
    from: find customer
    max-errors: 25%
    with:
      rules:
        has a number: sale is not null
        known customer: customer_id is not null
        sells something: quantity > 0 and price >= 0
      unique: [file, sale]
  total:
    type: calculate
    from: check
    with: {fields: {amount: "cast(quantity * price as decimal(12, 2))"}}
  facts:
    type: select
    from: total
    with: {fields: [sale, day, customer_id, quantity, amount]}
  load:
    description: A sale that comes again in a later file replaces the earlier one.
    type: table-output
    from: facts
    with: {connection: warehouse, table: fact_sales, create: true, mode: upsert, keys: [sale]}
  rejects:
    type: table-output
    from: [read.rejects, check.rejects]
    with: {connection: warehouse, table: rejects, create: true}
