-- Total revenue for each day, from paid orders.
CREATE VIEW daily_revenue AS
SELECT placed_at::date AS day, sum(total) AS revenue
FROM orders
WHERE status = 'paid'
GROUP BY day;

CREATE VIEW customer_refunds AS
SELECT customer_id, sum(total) AS refunded
FROM orders
WHERE status = 'refunded'
GROUP BY customer_id;
