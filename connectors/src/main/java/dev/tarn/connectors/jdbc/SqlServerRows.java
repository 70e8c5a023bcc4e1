package dev.tarn.connectors.jdbc;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerDataTable;
import com.microsoft.sqlserver.jdbc.SQLServerPreparedStatement;
import dev.tarn.plan.Rows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows as SQL Server's driver takes them in bulk. Times go as text, which no zone or calendar
 * alters.
 */
final class SqlServerRows implements ISQLServerBulkData {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_SPELLING = 40;

  private final transient List<RemoteColumn> columns;
  private final transient Rows rows;
  private transient @Nullable Object @Nullable [] row;
  private long count;
  private @Nullable RuntimeException failure;

  SqlServerRows(List<RemoteColumn> columns, Rows rows) {
    this.columns = columns;
    this.rows = rows;
  }

  long copyTo(Connection connection, String table) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setBulkCopyTimeout(0);
    options.setCheckConstraints(true);
    options.setKeepNulls(true);
    options.setKeepIdentity(columns.stream().anyMatch(RemoteColumn::isIdentity));
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection)) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(table);
      for (int i = 0; i < columns.size(); i++) {
        copy.addColumnMapping(i + 1, columns.get(i).name());
      }
      copy.writeToServer(this);
    } catch (SQLException e) {
      if (failure != null) {
        throw failure;
      }
      throw e;
    }
    return count;
  }

  static void bind(PreparedStatement statement, int place, String type, TableValue value)
      throws SQLException {
    SQLServerDataTable table = new SQLServerDataTable();
    for (RemoteColumn column : value.columns()) {
      table.addColumnMetadata(column.name(), typeOf(column));
    }
    for (List<@Nullable Object> values : value.rows()) {
      table.addRow(sent(values.toArray(), value.columns()));
    }
    statement.unwrap(SQLServerPreparedStatement.class).setStructured(place, type, table);
  }

  private static int typeOf(RemoteColumn column) {
    return isSpelled(column) ? Types.NVARCHAR : new SqlServerDialect().jdbcType(column);
  }

  private static boolean isSpelled(RemoteColumn column) {
    return column.kind().compareTo(ValueKind.GUID) >= 0;
  }

  private static @Nullable Object[] sent(@Nullable Object[] values, List<RemoteColumn> columns) {
    @Nullable Object[] sent = new Object[values.length];
    for (int i = 0; i < sent.length; i++) {
      Object value = values[i];
      if (value != null) {
        // With the T, no language setting can swap a datetime's month and day.
        sent[i] =
            isSpelled(columns.get(i))
                ? ValueKind.text(value).replace(' ', 'T')
                : JdbcValues.narrowed(value, columns.get(i).kind());
      }
    }
    return sent;
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return IntStream.rangeClosed(1, columns.size())
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public String getColumnName(int place) {
    return columns.get(place - 1).name();
  }

  @Override
  public int getColumnType(int place) {
    return typeOf(columns.get(place - 1));
  }

  @Override
  public int getPrecision(int place) {
    RemoteColumn column = columns.get(place - 1);
    return isSpelled(column)
        ? LONGEST_SPELLING
        : column.size() == 0 ? Integer.MAX_VALUE : column.size();
  }

  @Override
  public int getScale(int place) {
    return columns.get(place - 1).kind() == ValueKind.DECIMAL ? columns.get(place - 1).scale() : 0;
  }

  @Override
  public @Nullable Object[] getRowData() {
    count++;
    return sent(Objects.requireNonNull(row), columns);
  }

  @Override
  public boolean next() throws SQLException {
    try {
      row = rows.next();
    } catch (RuntimeException e) {
      // Only at its own kind of exception does the driver tell the server to drop the load.
      failure = e;
      throw new SQLException("The source failed.", e);
    }
    return row != null;
  }
}
