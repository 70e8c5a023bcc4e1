package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Commits orders with their lines over TDS, rolls some back, and walks away from others. */
final class SoakSql extends SoakClient {
  private Connection connection;

  SoakSql(SoakServer server) {
    super(server, 200);
  }

  @Override
  void step(int number) throws Exception {
    if (connection == null) {
      connection = server.sql();
      connection.setAutoCommit(false);
    }
    update("INSERT orders (n, note) VALUES (?, NEWID())", number);
    update("INSERT lines SELECT ?, line, line * 1.5 FROM (VALUES (1), (2)) AS v (line)", number);
    if (number % 10 == 3) {
      // So that the database's log grows, and is checkpointed.
      update("UPDATE drafts SET body = REPLICATE(CAST(? AS varchar(max)), 50000)", number);
    }
    if (number % 13 == 0) {
      connection.abort(Runnable::run);
      connection = null;
    } else if (number % 5 == 0) {
      connection.rollback();
    } else {
      ledger.send(number, connection::commit);
    }
    if (number % 17 == 0) {
      disconnect();
    }
  }

  private void update(String sql, int number) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setInt(1, number);
      statement.executeUpdate();
    }
  }

  @Override
  void disconnect() throws SQLException {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  @Override
  void check() throws Exception {
    ledger.verify("orders", () -> server.numbers("SELECT n FROM orders"));
    assertThat(
            server.numbers(
                """
                SELECT COALESCE(o.n, l.n) FROM orders o FULL JOIN lines l ON l.n = o.n
                GROUP BY o.n, l.n HAVING COUNT(l.n) <> 2 OR o.n IS NULL"""))
        .as("half of a transaction")
        .isEmpty();
    assertThat(server.numbers("SELECT id FROM orders GROUP BY id HAVING COUNT(*) > 1")).isEmpty();
  }
}
