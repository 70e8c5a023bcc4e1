package dev.tarn.sql.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tarn.sql.type.SqlType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table. Its default is one of the table's constraints.
 *
 * @param computed the text of its expression; a computed column is never stored
 * @param mask its masking function, such as {@code email()}
 */
public record TableColumn(
    int id,
    String name,
    SqlType type,
    boolean nullable,
    @Nullable Identity identity,
    @Nullable String computed,
    Set<Trait> traits,
    @Nullable Integer aliasType,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String mask) {
  public enum Trait {
    HIDDEN,
    PERSISTED,
    ROWGUIDCOL,
    SPARSE
  }

  /**
   * How a column is numbered.
   *
   * @param counter TRUNCATE gives the column a new one, so that a rollback brings the old one back
   */
  public record Identity(long seed, long increment, int counter) {
    public Identity startingAt(long value) {
      return new Identity(value, increment, counter);
    }
  }

  public TableColumn(int id, String name, SqlType type, boolean nullable) {
    this(id, name, type, nullable, null, null, Set.of(), null, null);
  }

  /** Whether {@code *} leaves it out. */
  public boolean hidden() {
    return traits.contains(Trait.HIDDEN);
  }

  public TableColumn named(String other) {
    return new TableColumn(id, other, type, nullable, identity, computed, traits, aliasType, mask);
  }

  public TableColumn withIdentity(@Nullable Identity other) {
    return new TableColumn(id, name, type, nullable, other, computed, traits, aliasType, mask);
  }

  public TableColumn withTraits(Set<Trait> others) {
    return new TableColumn(id, name, type, nullable, identity, computed, others, aliasType, mask);
  }

  public TableColumn withMask(@Nullable String other) {
    return new TableColumn(id, name, type, nullable, identity, computed, traits, aliasType, other);
  }
}
