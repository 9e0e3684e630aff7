transforms:
  rows: {type: grid, with: {fields: {total: decimal, quantity: integer}, rows: [[9.50, 0]]}}
  divide: {type: calculate, from: rows, with: {fields: {each: total / quantity}}}
