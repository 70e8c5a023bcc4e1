package dev.tarn.core.addon;

import dev.tarn.core.concurrent.Daemons;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts and ends the JVMs that add-ons run in. */
public final class AddOnJvm {
  /** What the launch scripts of Spark and Flink open to them. */
  public static final List<String> OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.lang.reflect",
              "java.io",
              "java.net",
              "java.nio",
              "java.text",
              "java.time",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "java.util.concurrent.locks",
              "jdk.internal.ref",
              "sun.nio.ch",
              "sun.nio.cs",
              "sun.security.action",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private static final Path LARGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");
  private static final int SECONDS_TO_STOP = 10;

  private AddOnJvm() {}

  /**
   * A command that runs one of Tarn's classes with the add-on. The add-on's jars come first, so it
   * gets its own version of every library that Tarn has too.
   */
  public static List<String> command(
      AddOns addOns, AddOn addOn, List<String> javaOptions, String mainClass) {
    List<String> classPath = new ArrayList<>(List.of(addOns.classPath(addOn)));
    ownClassPath().forEach(entry -> classPath.add(entry.toString()));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(OPENS);
    command.addAll(List.of("-XX:-UsePerfData", "-Xss8m", "-Dfile.encoding=UTF-8"));
    command.addAll(List.of("-Duser.language=en", "-Duser.country=US"));
    command.addAll(forThroughput(javaOptions));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), mainClass));
    return command;
  }

  /** Bulk work minds no pauses. Java refuses to start with two collectors named. */
  private static List<String> forThroughput(List<String> javaOptions) {
    String inherited = System.getenv("JAVA_TOOL_OPTIONS") + System.getenv("JDK_JAVA_OPTIONS");
    if ((javaOptions + inherited).matches("(?s).*-XX:\\+Use\\w+GC.*")) {
      return List.of();
    }
    return largePagesMustBeAskedFor()
        ? List.of("-XX:+UseParallelGC", "-XX:+UseTransparentHugePages")
        : List.of("-XX:+UseParallelGC");
  }

  private static boolean largePagesMustBeAskedFor() {
    try {
      return Files.readString(LARGE_PAGES).contains("[madvise]");
    } catch (IOException e) {
      // Only Linux has them.
      return false;
    }
  }

  /** Tarn's class path, less the bindings that silence logs. */
  public static List<Path> ownClassPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath())
        .filter(
            entry -> !String.valueOf(entry.getFileName()).matches("(slf4j-nop|log4j-to-slf4j).*"))
        .toList();
  }

  /**
   * For the child to call first. It exits when its standard input closes, which happens however
   * Tarn ends, so nothing else may read that.
   */
  public static void exitWithParent() {
    InputStream parent = System.in;
    Daemons.start(
        "parent watch",
        () -> {
          try {
            parent.transferTo(OutputStream.nullOutputStream());
          } catch (IOException ignored) {
            // A broken pipe means the same as a closed one.
          }
          exit();
        });
  }

  /** For a child that reads its standard input itself, to call when that closes. */
  @SuppressWarnings("SystemExitOutsideMain")
  public static void exit() {
    Daemons.start("exit deadline", AddOnJvm::haltLater);
    System.exit(0);
  }

  /** Asks a child that called {@link #exitWithParent} to end, and waits until it has. */
  public static void stop(Process child) {
    stop(child, SECONDS_TO_STOP);
  }

  /** Closes its input, waits that long for it to end, and then kills it and all that it began. */
  public static void stop(Process child, long seconds) {
    List<ProcessHandle> descendants = child.descendants().toList();
    try {
      child.getOutputStream().close();
      child.waitFor(seconds, TimeUnit.SECONDS);
    } catch (IOException ignored) {
      // It has gone already.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    child.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    child.onExit().join();
  }

  // A shutdown hook that hangs must not keep the process alive.
  private static void haltLater() {
    try {
      TimeUnit.SECONDS.sleep(SECONDS_TO_STOP);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(1);
  }
}
