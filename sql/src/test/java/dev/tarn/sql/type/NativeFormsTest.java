package dev.tarn.sql.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Expr.Comparison;
import dev.tarn.plan.Symbol;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.type.collation.Keys;
import dev.tarn.sql.type.convert.Conversions;
import dev.tarn.sql.type.operator.Comparisons;
import dev.tarn.sql.type.operator.Like;
import dev.tarn.sql.type.operator.Operator;
import dev.tarn.sql.type.operator.Operators;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NativeFormsTest {
  private static final Conversions CONVERSIONS = Conversions.DEFAULT;
  private static final Operators OPERATORS = new Operators(CONVERSIONS);

  static Stream<SqlType> types() {
    return RandomValues.TYPES.stream();
  }

  static Stream<SqlType> numbers() {
    return types().filter(SqlType::isNumber);
  }

  static Stream<SqlType> texts() {
    return types().filter(SqlType::isText);
  }

  @ParameterizedTest
  @MethodSource("types")
  void conversions(SqlType from) {
    long checked =
        types()
            .filter(
                to ->
                    checkIfAllowed(
                        List.of(from), row -> CONVERSIONS.explicit(row.get(0), to, null).expr()))
            .count();
    assertThat(checked).isGreaterThan(10);
  }

  @Test
  void datesInTheIsoStyles() {
    for (SqlType type :
        List.of(SqlType.DATE, SqlType.DATETIME, SqlType.datetime2(0), SqlType.datetime2(7))) {
      for (int style : List.of(23, 112, 120, 121, 126)) {
        for (SqlType text : List.of(SqlType.varchar(7), SqlType.varchar(30))) {
          EngineAgreement.check(
              List.of(type), row -> CONVERSIONS.explicit(row.get(0), text, style).expr());
        }
        EngineAgreement.check(
            List.of(style < 126 ? SqlType.DATETIME : SqlType.datetime2(7)),
            row ->
                CONVERSIONS
                    .attempt(
                        CONVERSIONS.explicit(row.get(0), SqlType.varchar(30), style), type, null)
                    .expr());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("numbers")
  void arithmetic(SqlType left) {
    for (SqlType right : List.of(left, SqlType.INT, SqlType.decimal(15, 2))) {
      for (Operator operator : Operator.values()) {
        checkIfAllowed(
            List.of(left, right), row -> OPERATORS.binary(operator, row.get(0), row.get(1)).expr());
      }
    }
    EngineAgreement.check(List.of(left), row -> OPERATORS.negate(row.get(0)).expr());
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 9, 17, 18})
  void aSumCarriesPastTheWidthOfItsTerms(int digits) {
    SqlType type = SqlType.decimal(digits, 2);
    for (Operator operator : List.of(Operator.ADD, Operator.SUBTRACT)) {
      EngineAgreement.check(
          List.of(type, type), row -> OPERATORS.binary(operator, row.get(0), row.get(1)).expr());
    }
  }

  @Test
  void aFloatFormulaIsCheckedOnce() {
    EngineAgreement.check(
        List.of(SqlType.FLOAT, SqlType.FLOAT, SqlType.FLOAT),
        row -> {
          Typed product = OPERATORS.binary(Operator.MULTIPLY, row.get(0), row.get(1));
          Typed quotient = OPERATORS.binary(Operator.DIVIDE, row.get(2), product);
          return OPERATORS.binary(Operator.SUBTRACT, quotient, product).expr();
        });
  }

  @ParameterizedTest
  @MethodSource("types")
  void keysAndComparisons(SqlType type) {
    EngineAgreement.check(List.of(type), row -> Keys.equality(row.get(0)));
    EngineAgreement.check(List.of(type), row -> Keys.order(row.get(0)));
    EngineAgreement.check(
        List.of(type, type),
        row -> new Comparisons(CONVERSIONS).compare(Comparison.LESS, row.get(0), row.get(1)));
  }

  @ParameterizedTest
  @MethodSource("texts")
  void likeConcatenationAndStoring(SqlType type) {
    for (String pattern :
        List.of(
            "",
            "%",
            "a",
            "%a",
            "A%",
            "% ",
            "a %",
            "%É%",
            "_",
            "%_ ",
            "[a-z]%",
            "%[^0-9.]%",
            "%[%]%",
            "%\\%")) {
      for (boolean unicode : new boolean[] {false, true}) {
        Typed literal = Literals.text(pattern, unicode, type.collation());
        EngineAgreement.check(List.of(type), row -> Like.bind(row.get(0), literal, null));
      }
    }
    EngineAgreement.check(
        List.of(type, type), row -> OPERATORS.binary(Operator.ADD, row.get(0), row.get(1)).expr());
    EngineAgreement.check(
        List.of(type), row -> CONVERSIONS.store(row.get(0), SqlType.varchar(2), "t", "c").expr());
  }

  private static boolean checkIfAllowed(List<SqlType> types, Function<List<Typed>, Expr> bind) {
    try {
      Expr unused =
          bind.apply(
              types.stream()
                  .map(type -> Typed.of(new Symbol("c", type.planType()), type))
                  .toList());
    } catch (SqlException notAllowed) {
      return false;
    }
    EngineAgreement.check(types, bind);
    return true;
  }
}
