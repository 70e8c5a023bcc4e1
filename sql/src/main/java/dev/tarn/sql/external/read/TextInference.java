package dev.tarn.sql.external.read;

import dev.tarn.lake.format.delimited.FieldReader;
import dev.tarn.plan.Evaluator;
import dev.tarn.plan.dotnet.Ticks;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.Typed;
import dev.tarn.sql.type.collation.Collation;
import dev.tarn.sql.type.convert.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the names and types of delimited text's columns from the first rows of a file. */
final class TextInference {
  private static final int SAMPLED_ROWS = 100;
  private static final int MOST_TITLE_LINES = 10;
  private static final Pattern NAME = Pattern.compile("(?s).*\\p{L}.*");
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final String TIME = "\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,7})?";

  private record Guess(SqlType type, Pattern shape) {
    Guess(SqlType type, String shape) {
      this(type, Pattern.compile(shape));
    }

    boolean holds(String text) {
      return shape.matcher(text).matches()
          && Evaluator.WITHOUT_ROW.evaluate(
                  Conversions.DEFAULT
                      .attempt(Typed.constant(text, StoredTypes.ANY_TEXT), type, null)
                      .expr())
              != null;
    }
  }

  // Codes with a leading zero, and digits that a number could not keep, stay text.
  private static final List<Guess> GUESSES =
      List.of(
          new Guess(SqlType.BIGINT, "-?(0|[1-9]\\d*)"),
          new Guess(SqlType.FLOAT, "-?(0|[1-9]\\d{0,14}|(0|[1-9]\\d*)?\\.\\d+)([eE][-+]?\\d+)?"),
          new Guess(SqlType.DATE, DATE),
          new Guess(SqlType.time(Ticks.SCALE), TIME),
          new Guess(SqlType.datetime2(Ticks.SCALE), DATE + "([ T]" + TIME + ")?"));

  private TextInference() {}

  /** None if the file is empty. */
  static List<FileField> of(MatchedFile file, StoredFormat.Text format, Collation collation) {
    try (TextFile text = new TextFile(file, format)) {
      List<FieldReader.Row> sample =
          Stream.generate(text::next).takeWhile(Objects::nonNull).limit(SAMPLED_ROWS).toList();
      Optional<FieldReader.Row> first = text.header().or(() -> sample.stream().findFirst());
      first.ifPresent(row -> requireFittingSeparator(file, row, sample));
      text.header().ifPresent(row -> requireNoTitle(file, row, sample));
      List<FileField> fields = new ArrayList<>();
      for (String heading : first.map(FieldReader.Row::fields).orElse(List.of())) {
        int place = fields.size();
        SqlType type =
            typeOf(sample, place)
                .orElse(SqlType.varchar(SqlType.MOST_BYTES).withCollation(collation));
        boolean named = text.header().isPresent() && !heading.isEmpty();
        FileField field = FileField.named(named ? heading : "C" + (place + 1), type);
        fields.add(named ? field : field.at(place + 1));
      }
      return fields;
    }
  }

  private static Optional<SqlType> typeOf(List<FieldReader.Row> sample, int place) {
    List<String> values =
        sample.stream()
            .filter(row -> place < row.fields().size())
            .map(row -> row.fields().get(place))
            .filter(value -> !value.isBlank())
            .toList();
    return GUESSES.stream()
        .filter(guess -> !values.isEmpty() && values.stream().allMatch(guess::holds))
        .map(Guess::type)
        .findFirst();
  }

  // A spreadsheet fills a title's row with separators, so its width gives nothing away.
  private static void requireNoTitle(
      MatchedFile file, FieldReader.Row header, List<FieldReader.Row> sample) {
    long named = header.fields().stream().filter(name -> !name.isBlank()).count();
    // pandas leaves its index columns unnamed, and they come first.
    boolean onlyLeadingBlanks =
        named > 0 && header.fields().stream().dropWhile(String::isBlank).count() == named;
    if (named > 2 || named * 2 >= header.fields().size() || onlyLeadingBlanks) {
      return;
    }
    Optional<FieldReader.Row> names =
        sample.stream()
            .limit(MOST_TITLE_LINES)
            .filter(
                row ->
                    row.fields().size() == header.fields().size()
                        && row.fields().stream().allMatch(NAME.asMatchPredicate()))
            .findFirst();
    if (names.isPresent()) {
      throw ReadErrors.title(file.name(), header, names.get());
    }
  }

  private static void requireFittingSeparator(
      MatchedFile file, FieldReader.Row first, List<FieldReader.Row> sample) {
    for (String separator : List.of(";", "\t", "|")) {
      if (first.fields().size() == 1
          && first.fields().get(0).contains(separator)
          && sample.stream().allMatch(row -> row.text().contains(separator))) {
        throw ReadErrors.otherSeparator(file.name(), first, separator);
      }
    }
  }
}
