package dev.tarn.connectors.jdbc;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FolderEntries;
import dev.tarn.core.home.Home;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** The drivers that Tarn ships, and those whose jars the user has put in a folder, which win. */
public record Drivers(Path folder) {
  // A driver's classes are loaded once, however many connections use them.
  private static final Map<List<Path>, List<Driver>> LOADED = new ConcurrentHashMap<>();

  /** The folder that {@code TARN_DRIVERS} names, or else {@code drivers} in the home. */
  public static Drivers of(Home home) {
    String named = System.getenv("TARN_DRIVERS");
    return new Drivers(
        named == null || named.isBlank() ? home.root().resolve("drivers") : Path.of(named));
  }

  /** Fails unless some driver takes the address. It connects to nothing. */
  public void require(JdbcAddress address) {
    if (Dialect.of(address).shippedDriver().isEmpty() && dropped(address).isEmpty()) {
      throw missing(address);
    }
  }

  Connection connect(JdbcAddress address, Dialect dialect) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(dialect.defaults());
    properties.putAll(address.properties());
    Optional<Driver> own = dropped(address);
    Connection connection =
        own.isPresent()
            ? dialect.connect(own.get(), address.url(), properties)
            : dialect.connect(
                dialect.shippedDriver().orElseThrow(() -> missing(address)).get(),
                dialect.shippedUrl(address.url()),
                properties);
    if (connection == null) {
      throw TarnException.configuration(
              "The driver cannot read the JDBC URL of the " + address + ".")
          .withRemedy("Correct it in tarn.yaml.");
    }
    return connection;
  }

  private TarnException missing(JdbcAddress address) {
    return TarnException.configuration(
            "The %s needs a JDBC driver for 'jdbc:%s:', and there is none."
                .formatted(address, address.scheme()))
        .withRemedy("Put the driver's jar in " + folder + ".");
  }

  private Optional<Driver> dropped(JdbcAddress address) {
    for (Driver driver : LOADED.computeIfAbsent(jars(), this::load)) {
      try {
        if (driver.acceptsURL(address.url())) {
          return Optional.of(driver);
        }
      } catch (SQLException ignored) {
        // It is another driver's URL.
      }
    }
    return Optional.empty();
  }

  private List<Path> jars() {
    return FolderEntries.of(folder).stream()
        .filter(file -> file.toString().endsWith(".jar"))
        .toList();
  }

  private List<Driver> load(List<Path> jars) {
    try {
      List<URL> urls = new ArrayList<>();
      for (Path jar : jars) {
        urls.add(jar.toUri().toURL());
      }
      ClassLoader loader =
          new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      return ServiceLoader.load(Driver.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (MalformedURLException | ServiceConfigurationError | LinkageError e) {
      throw TarnException.configuration(
              "A driver in " + folder + " cannot be loaded: " + e.getMessage())
          .withRemedy("Put the jars that it needs beside it, or remove it.")
          .causedBy(e);
    }
  }
}
