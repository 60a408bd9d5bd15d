/** A small schema in each dialect, written with the syntax that sets that dialect apart. */
export const SAMPLES = {
  postgres: `CREATE TABLE "Größen" (id bigserial PRIMARY KEY, label text DEFAULT 'naïve; 😀', user_id int REFERENCES users);

CREATE MATERIALIZED VIEW sales.totals AS
SELECT c.name, sum(o.amount) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.paid GROUP BY 1;

CREATE OR REPLACE FUNCTION pay(p_id bigint, p_note text DEFAULT '', OUT total numeric(10, 2)) AS $fn$
BEGIN
  SELECT amount INTO STRICT total FROM orders WHERE id = p_id FOR UPDATE;
  IF total > 0 THEN UPDATE orders SET paid = true WHERE id = p_id; END IF;
  PERFORM notify_paid(p_id);
END;
$fn$ LANGUAGE plpgsql;

CREATE PROCEDURE purge(days integer) LANGUAGE sql BEGIN ATOMIC
  DELETE FROM events WHERE age > CASE WHEN days > 0 THEN days END;
  TRUNCATE staging;
END;

CREATE TRIGGER touch BEFORE INSERT OR UPDATE OF paid ON orders FOR EACH ROW EXECUTE FUNCTION set_updated_at();
`,
  mysql: `CREATE TABLE \`order\` (id INT UNSIGNED AUTO_INCREMENT, note TEXT COMMENT 'it\\'s; free', PRIMARY KEY (id), KEY by_note (note(9)));

CREATE ALGORITHM=MERGE DEFINER=\`root\`@\`localhost\` SQL SECURITY INVOKER VIEW totals AS
SELECT c.name, SUM(o.amount) FROM \`order\` o JOIN customers c ON c.id = o.customer_id WHERE o.paid = 1 GROUP BY c.name;

DELIMITER $$
CREATE FUNCTION owed(p_id INT) RETURNS DECIMAL(10,2) READS SQL DATA
BEGIN
  DECLARE total DECIMAL(10,2); # don't round
  SELECT IF(paid, 0, amount) INTO total FROM \`order\` WHERE id = p_id;
  RETURN total;
END$$

CREATE PROCEDURE pay(IN p_id INT, OUT done BOOL)
BEGIN
  IF p_id > 0 THEN
    INSERT INTO payments (id) VALUES (p_id) ON DUPLICATE KEY UPDATE tries = tries + 1;
  END IF;
END $$
DELIMITER ;

CREATE TRIGGER forget AFTER DELETE ON customers FOR EACH ROW DELETE FROM \`order\` WHERE customer_id = OLD.id;
`,
  sqlite: `CREATE TABLE [notes] (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT, "end" TEXT);

CREATE VIEW IF NOT EXISTS recent AS SELECT * FROM notes WHERE key IS NOT NULL ORDER BY id DESC LIMIT 5;

CREATE TRIGGER log_note AFTER UPDATE ON notes
BEGIN
  INSERT OR REPLACE INTO history (id) VALUES (CASE WHEN new.id > 0 THEN new.id END);
  DELETE FROM drafts WHERE note_id = old.id;
END;

CREATE VIRTUAL TABLE search USING fts5(body);
`,
  tsql: `SET ANSI_NULLS ON
GO
CREATE TABLE [dbo].[Order Lines] (Id int IDENTITY(1,1) PRIMARY KEY CLUSTERED, Note nvarchar(max))
CREATE TABLE #scratch (Id int)
GO
CREATE VIEW dbo.Totals WITH SCHEMABINDING AS
SELECT TOP 10 c.Name, SUM(o.Amount) AS Total FROM dbo.Orders o WITH (NOLOCK)
JOIN dbo.Customers c ON c.Id = o.CustomerId GROUP BY c.Name
go
CREATE OR ALTER PROC dbo.Pay @Id AS int, @Note nvarchar(50) = NULL, @Rows int OUTPUT
WITH EXECUTE AS OWNER
AS
SET NOCOUNT ON;
UPDATE o SET Paid = 1 FROM dbo.Orders o WHERE o.Id = @Id
IF @@ROWCOUNT > 0 INSERT INTO dbo.Payments (Id) SELECT Id FROM #scratch
EXEC dbo.Notify @Id
GO 2
ALTER FUNCTION dbo.Owed (@Id int) RETURNS TABLE AS RETURN (SELECT Amount FROM dbo.Orders WHERE Id = @Id)
GO
CREATE TRIGGER dbo.Audit ON dbo.Orders FOR INSERT, UPDATE AS
IF UPDATE(Paid) DELETE FROM dbo.Reminders WHERE Due < GETDATE()
GO
`,
  bigquery: `#standardSQL
CREATE TABLE my-project.shop.events (id INT64, tags ARRAY<STRUCT<k STRING, v STRING>>) PARTITION BY _PARTITIONDATE;

CREATE OR REPLACE VIEW \`my-project.shop.totals\` AS
SELECT c.name, SUM(o.amount) FROM \`my-project.shop.orders\` o JOIN shop.customers c USING (customer_id) GROUP BY 1;

CREATE TEMP FUNCTION slug(title STRING, parts ARRAY<STRUCT<a INT64, b INT64>>) RETURNS STRING LANGUAGE js AS r"""
  return title.replace(/'/g, ""); // select a from b;
""";

CREATE PROCEDURE shop.purge(days INT64)
BEGIN
  IF days > 0 THEN
    DELETE FROM shop.events WHERE age > days;
  END IF;
END;
`,
  snowflake: `CREATE OR REPLACE TRANSIENT TABLE raw.events (id NUMBER(38,0), payload VARIANT); // don't cluster

CREATE OR REPLACE SECURE VIEW totals AS
SELECT name, SUM(amount) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE IFF(paid, 1, 0) = 1 GROUP BY name;

CREATE FUNCTION area(radius FLOAT) RETURNS FLOAT AS 'SELECT max(factor) * radius FROM constants';

CREATE PROCEDURE purge(days NUMBER) RETURNS VARCHAR LANGUAGE SQL EXECUTE AS CALLER AS
DECLARE
  gone NUMBER;
BEGIN
  DELETE FROM raw.events WHERE age > :days;
  RETURN 'done';
END;
`,
};
