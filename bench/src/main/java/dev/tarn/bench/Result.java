package dev.tarn.bench;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * One target, and how it was met or missed.
 *
 * @param name plain words, with no quotes
 * @param figures what the ratio was made from
 */
public record Result(String name, double ratio, double target, boolean isCeiling, String figures) {
  public static Result atMost(String name, double ratio, double target, String figures) {
    return new Result(name, ratio, target, true, figures);
  }

  public static Result atLeast(String name, double ratio, double target, String figures) {
    return new Result(name, ratio, target, false, figures);
  }

  public static Result againstDuckDb(String name, double tarn, double duckDb, double ceiling) {
    return atMost(
        name + ", Tarn's time over bare DuckDB's",
        tarn / duckDb,
        ceiling,
        times(tarn, "DuckDB", duckDb));
  }

  public static Result againstSpark(String name, double tarn, double spark, double floor) {
    return atLeast(
        name + ", Spark's time over Tarn's", spark / tarn, floor, times(tarn, "Spark", spark));
  }

  private static String times(double tarn, String peer, double peerSeconds) {
    return String.format(Locale.ROOT, "Tarn %.1f s, %s %.1f s", tarn, peer, peerSeconds);
  }

  boolean isMet() {
    return isCeiling ? ratio <= target : ratio >= target;
  }

  String targetText() {
    return (isCeiling ? "at most " : "at least ")
        + BigDecimal.valueOf(target).stripTrailingZeros().toPlainString();
  }

  String toText() {
    return String.format(
        Locale.ROOT,
        "%-6s %s: %.2f (%s); %s",
        isMet() ? "met" : "MISSED",
        name,
        ratio,
        targetText(),
        figures);
  }

  String toJson() {
    return String.format(
        Locale.ROOT,
        "{\"name\":\"%s\",\"ratio\":%.3f,\"target\":%s,\"met\":%b}",
        name,
        ratio,
        target,
        isMet());
  }
}
