package dev.tarn.connectors.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Statements about a session or the catalog, whose answers fit in memory. */
final class SmallQueries {
  interface Cell {
    @Nullable Object read(ResultSet rows, int place) throws SQLException;
  }

  private SmallQueries() {}

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The rows of a small query with text for its parameters; a null is an empty string. */
  static List<List<String>> ask(Connection connection, String sql, String... arguments)
      throws SQLException {
    return ask(connection, sql, List.of(arguments), ResultSet::getString);
  }

  static List<List<String>> ask(
      Connection connection, String sql, List<String> arguments, Cell cell) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < arguments.size(); i++) {
        statement.setString(i + 1, arguments.get(i));
      }
      List<List<String>> all = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            row.add(Objects.toString(cell.read(rows, i), ""));
          }
          all.add(row);
        }
      }
      return all;
    }
  }

  static List<String> firstOfEach(List<List<String>> rows) {
    return rows.stream().map(row -> row.get(0)).toList();
  }

  static List<String> keyColumns(ResultSet found) throws SQLException {
    try (found) {
      Map<Integer, String> key = new TreeMap<>();
      while (found.next()) {
        key.put(found.getInt("KEY_SEQ"), found.getString("COLUMN_NAME"));
      }
      return List.copyOf(key.values());
    }
  }
}
