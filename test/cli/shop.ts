export const define = (name: string, comment: string, body = `return [row for row in rows if row.${name}]`) =>
  `def ${name}(rows):\n    """${comment}"""\n    rows = list(rows)\n    ${body}\n\n\n`;

export const SHOP = {
  'shop.py':
    define('paid_rows', 'Keep the rows that were settled.') +
    define('late_rows', 'Keep the rows that are overdue.') +
    define('void_rows', 'Keep the rows that were cancelled.') +
    define('_spare_rows', 'Keep the rows that nobody claimed.'),
};
