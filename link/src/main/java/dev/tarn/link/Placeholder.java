package dev.tarn.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What Debezium gives for a large value that an update left out of PostgreSQL's log. */
final class Placeholder {
  /** Random, so that no real value is taken for it. */
  static final String TEXT = UUID.randomUUID().toString();

  private static final byte[] BYTES = TEXT.getBytes(UTF_8);
  private static final Set<String> TEXTS =
      Set.of(TEXT, "{\"%1$s\":\"%1$s\"}".formatted(TEXT), UUID.nameUUIDFromBytes(BYTES).toString());
  private static final String ARRAYS = "_(text|varchar|bpchar|jsonb?|bytea|int4|int8|date|uuid)";
  private static final int MOST_BITS_NEVER_LEFT_OUT = 128;

  private Placeholder() {}

  /** False for a type whose omitted values come as nulls. The arguments are the catalog's. */
  static boolean existsFor(String type, String category, int modifier) {
    return switch (category) {
      case "A" -> type.matches(ARRAYS);
      case "V" -> type.equals("bit") && modifier <= MOST_BITS_NEVER_LEFT_OUT;
      default -> !type.matches("vector|halfvec|sparsevec|geometry|geography");
    };
  }

  static boolean is(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.size() == 1
          ? is(items.get(0))
          : items.size() == BYTES.length
              && IntStream.range(0, BYTES.length)
                  .allMatch(i -> items.get(i) instanceof Number it && it.longValue() == BYTES[i]);
    }
    return (value instanceof String text
            && text.length() < 3 * BYTES.length
            && TEXTS.contains(text))
        || (value instanceof byte[] bytes && Arrays.equals(bytes, BYTES))
        || (value instanceof ByteBuffer buffer && buffer.equals(ByteBuffer.wrap(BYTES)));
  }
}
