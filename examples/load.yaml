description: >
  Joins made-up sales from a CSV file to a price list in a spreadsheet, sets the bad rows aside, and
  loads the rest into SQLite. Running it again changes nothing.
parameters:
  OUT: out
connections:
  shop: {url: "${OUT}/shop.db"}
transforms:
  Sales:
    type: csv-input
    with:
      file: data/sales.csv
      fields: {sale: integer, day: date, product: text, quantity: integer}
  Prices:
    type: excel-input
    with:
      file: data/prices.xlsx
      fields: {code: text, name: text, price: decimal}
  Tidy the codes:
    type: calculate
    from: Sales
    with:
      fields: {product: upper(trim(product))}
  Add prices:
    type: lookup
    from: {main: Tidy the codes, lookup: Prices}
    with:
      keys: {product: code}
      fields: [name, price]
  Check:
    type: filter
    from: Add prices
    with: {where: price is not null and quantity > 0}
  Total:
    type: calculate
    from: Check
    with:
      fields: {total: quantity * price}
  Load:
    type: table-output
    from: Total
    with: {connection: shop, table: sales, create: true, mode: upsert, keys: [sale]}
  Unreadable rows:
    type: csv-output
    from: Sales.errors
    with: {file: "${OUT}/unreadable.csv"}
  Doubtful rows:
    type: excel-output
    from: Check.rejected
    with: {file: "${OUT}/doubtful.xlsx"}
