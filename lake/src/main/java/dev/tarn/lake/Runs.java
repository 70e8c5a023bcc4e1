package dev.tarn.lake;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Cuts a list into runs of neighbours that can share a commit. */
public final class Runs {
  private Runs() {}

  /** {@code joins} is asked of a run's first item and the next. */
  public static <T> List<List<T>> of(List<T> items, int longest, BiPredicate<T, T> joins) {
    List<List<T>> runs = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= items.size(); i++) {
      if (i == items.size()
          || i - start == longest
          || !joins.test(items.get(start), items.get(i))) {
        runs.add(items.subList(start, i));
        start = i;
      }
    }
    return runs;
  }
}
