-- Total revenue for each day, from paid orders.
CREATE VIEW daily_revenue AS
SELECT placed_at::date AS day, sum(total) AS revenue
FROM orders
WHERE status = 'paid'
GROUP BY day;
