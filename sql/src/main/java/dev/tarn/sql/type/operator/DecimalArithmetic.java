package dev.tarn.sql.type.operator;

import static dev.tarn.plan.Type.Decimal.MAX_PRECISION;
import static dev.tarn.sql.type.NativeForms.cast;

import dev.tarn.plan.Builtin;
import dev.tarn.plan.Expr;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Type;
import dev.tarn.sql.type.Numbers;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeErrors;
import dev.tarn.sql.type.TypeKind;
import dev.tarn.sql.type.Typed;
import dev.tarn.sql.type.convert.Conversions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Arithmetic on exact numbers, with T-SQL's precision and scale. */
final class DecimalArithmetic {
  // When a product or quotient has too many digits, this many decimals are still kept.
  private static final int LEAST_REDUCED_SCALE = 6;

  private static final int DIGITS_IN_64_BITS = 18;

  private DecimalArithmetic() {}

  static Typed bind(Operator operator, Typed left, Typed right) {
    SqlType leftType = Numbers.asDecimal(left);
    SqlType rightType = Numbers.asDecimal(right);
    SqlType sized = resultType(operator, leftType, rightType);
    boolean numeric =
        left.type().kind() == TypeKind.NUMERIC || right.type().kind() == TypeKind.NUMERIC;
    SqlType result = numeric ? sized : SqlType.decimal(sized.size(), sized.scale());
    return Typed.call(
        function(operator, leftType, rightType, result),
        result,
        Conversions.DEFAULT.implicit(left, leftType),
        Conversions.DEFAULT.implicit(right, rightType));
  }

  static ScalarFunction function(Operator operator, SqlType left, SqlType right, SqlType result) {
    return ScalarFunction.of(
            "tsql." + operator + " " + result,
            List.of(left.planType(), right.planType()),
            result.planType(),
            values ->
                Numbers.fit(
                    compute(
                        operator, (BigDecimal) values[0], (BigDecimal) values[1], result.scale()),
                    result,
                    "expression"))
        .withNativeForm((values, body) -> expand(operator, values.get(0), values.get(1), body));
  }

  private static SqlType resultType(Operator operator, SqlType left, SqlType right) {
    int leftWhole = left.size() - left.scale();
    int rightWhole = right.size() - right.scale();
    int scale = Math.max(left.scale(), right.scale());
    return switch (operator) {
      case MULTIPLY -> reduced(leftWhole + rightWhole + 1, left.scale() + right.scale());
      case DIVIDE ->
          reduced(
              leftWhole + right.scale(),
              Math.max(LEAST_REDUCED_SCALE, left.scale() + right.size() + 1));
      case MODULO -> SqlType.numeric(Math.max(1, Math.min(leftWhole, rightWhole) + scale), scale);
      default -> {
        int whole = Math.max(leftWhole, rightWhole);
        yield SqlType.numeric(
            Math.min(whole + scale + 1, MAX_PRECISION), Math.min(scale, MAX_PRECISION - whole));
      }
    };
  }

  private static SqlType reduced(int whole, int scale) {
    return whole + scale <= MAX_PRECISION
        ? SqlType.numeric(whole + scale, scale)
        : SqlType.numeric(
            MAX_PRECISION, Math.min(scale, Math.max(LEAST_REDUCED_SCALE, MAX_PRECISION - whole)));
  }

  private static BigDecimal compute(
      Operator operator, BigDecimal left, BigDecimal right, int scale) {
    if (operator.divides() && right.signum() == 0) {
      throw TypeErrors.divideByZero();
    }
    return switch (operator) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right, scale, RoundingMode.DOWN);
      default -> left.remainder(right);
    };
  }

  // Engines compute in the width of the operands, so those are widened first. Whatever needs
  // rounding is left to the body.
  private static Expr expand(Operator operator, Expr left, Expr right, Expr body) {
    Type.Decimal result = (Type.Decimal) body.type();
    int leftScale = ((Type.Decimal) left.type()).scale();
    int rightScale = ((Type.Decimal) right.type()).scale();
    if (operator == Operator.MULTIPLY && result.scale() == leftScale + rightScale) {
      Expr wide = cast(left, new Type.Decimal(result.precision(), leftScale));
      return new Expr.Cast(Builtin.MULTIPLY.of(result, wide, right), result);
    }
    boolean adds = operator == Operator.ADD || operator == Operator.SUBTRACT;
    if (adds && result.scale() == Math.max(leftScale, rightScale)) {
      Builtin builtin = operator == Operator.ADD ? Builtin.ADD : Builtin.SUBTRACT;
      Type.Decimal width =
          widthOfTerms((Type.Decimal) left.type(), (Type.Decimal) right.type(), result);
      return new Expr.Cast(builtin.of(result, cast(left, width), cast(right, width)), result);
    }
    return body;
  }

  // Within 64 bits engines add a digit for the carry, as T-SQL does, so most casts can be spared.
  private static Type.Decimal widthOfTerms(
      Type.Decimal left, Type.Decimal right, Type.Decimal sum) {
    int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    boolean carries = whole + sum.scale() + 1 == sum.precision();
    return carries && sum.precision() <= DIGITS_IN_64_BITS
        ? new Type.Decimal(sum.precision() - 1, sum.scale())
        : sum;
  }
}
