package dev.tarn.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the tables that decide what Tarn does, which need not be public for the manual's sake. */
final class Registries {
  private Registries() {}

  /** A static member of the class of that name below {@code dev.tarn}. */
  static Object of(String type, String member) {
    return read(load(type), null, member);
  }

  static Object member(Object owner, String member) {
    return read(owner.getClass(), owner, member);
  }

  /** The strings of a collection, or the keys of a map. */
  static List<String> names(String type, String member) {
    return names(of(type, member));
  }

  static List<String> names(Object table) {
    return (table instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) table)
        .stream().map(String.class::cast).toList();
  }

  /** One member of each item of a collection or an array, or of each value of a map. */
  static List<String> each(Object table, String member) {
    Collection<?> items =
        table instanceof Map<?, ?> map
            ? map.values()
            : table instanceof Object[] array ? List.of(array) : (Collection<?>) table;
    return items.stream().map(item -> (String) member(item, member)).toList();
  }

  /**
   * An instance of a class whose table is filled by a constructor that only keeps its arguments.
   */
  static Object hollow(String type) {
    Constructor<?> constructor = load(type).getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    try {
      return constructor.newInstance(new Object[constructor.getParameterCount()]);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type, e);
    }
  }

  /** For names that are the cases of a switch, or are not in Java: each match's first group. */
  static List<String> matches(String text, String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  static String source(String pathInRepository) {
    try {
      return Files.readString(Path.of("..", pathInRepository));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of a list of what Azure has. */
  static List<String> azure(String file) {
    return source("cli/src/test/resources/dev/tarn/cli/compatibility/" + file)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }

  private static Class<?> load(String type) {
    try {
      return Class.forName("dev.tarn." + type);
    } catch (ClassNotFoundException e) {
      throw new LinkageError("The compatibility page reads " + type + ", which has moved.", e);
    }
  }

  private static Object read(Class<?> type, Object owner, String member) {
    try {
      if (member.endsWith("()")) {
        Method method = type.getDeclaredMethod(member.replace("()", ""));
        method.setAccessible(true);
        return method.invoke(owner);
      }
      Field field = type.getDeclaredField(member);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The compatibility page reads " + type + "." + member + ".", e);
    }
  }
}
