package dev.tarn.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** What the figures were taken on. */
final class Machine {
  private static final long GIGABYTE = 1L << 30;

  private Machine() {}

  static String describe() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return "%d cores and %d GB, with %s and Java %d"
        .formatted(
            system.getAvailableProcessors(),
            system.getTotalMemorySize() / GIGABYTE,
            system.getName(),
            Runtime.version().feature());
  }
}
