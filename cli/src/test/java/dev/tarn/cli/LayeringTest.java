package dev.tarn.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.tarn.notebooks.driver.DriverMain;
import java.io.File;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that docs/architecture.md gives for what may depend on what. */
class LayeringTest {
  private static final JavaClasses TARN =
      new ClassFileImporter()
          .withImportOption(LayeringTest::isShippedSource)
          .importPackages("dev.tarn");

  @ParameterizedTest
  @CsvSource({
    "core, ''",
    "plan, core",
    "engine, core plan",
    "lake, core plan",
    "connectors, core plan lake",
    "sql, core plan lake",
    "dataflows, core plan lake",
    "streams, core plan lake connectors sql",
    "link, core plan lake connectors sql",
    "backup, core lake sql streams link",
    "flink, core lake streams",
    "monitor, core plan lake connectors pipelines",
    "server, core plan lake connectors sql dataflows pipelines streams monitor",
    "notebooks, core plan lake",
    "pipelines, core plan lake connectors sql dataflows notebooks"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String below) {
    String[] allowed =
        Stream.concat(Stream.of(module), Arrays.stream(below.split(" ")))
            .filter(name -> !name.isEmpty())
            .map(name -> "dev.tarn." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("dev.tarn." + module + "..")
        .should()
        .dependOnClassesThat(resideInAPackage("dev.tarn..").and(resideOutsideOfPackages(allowed)))
        .check(TARN);
  }

  @ParameterizedTest
  @CsvSource({
    "org.duckdb.., dev.tarn.engine.duckdb..",
    "org.sqlite.., dev.tarn.core.state.. dev.tarn.cli.launch..",
    "com.google.crypto.., dev.tarn.core.secret..",
    "io.delta.., dev.tarn.lake.delta.log.. dev.tarn.notebooks.driver..",
    "io.javalin.., dev.tarn.server.http..",
    "org.eclipse.jetty.., dev.tarn.server.http.. dev.tarn.server.storage",
    "org.bouncycastle.., dev.tarn.core.access.. dev.tarn.server.tls.. dev.tarn.dataflows.function..",
    "org.apache.kafka.., dev.tarn.streams.hub.. dev.tarn.link..",
    "io.debezium.., dev.tarn.link..",
    "com.mongodb.., dev.tarn.connectors.mongo..",
    "com.azure.., dev.tarn.connectors.cloud..",
    "software.amazon.., dev.tarn.connectors.cloud..",
    "org.mozilla.., dev.tarn.streams.javascript..",
    "org.locationtech.., dev.tarn.streams.geo..",
    "org.apache.spark.., dev.tarn.engine.spark.driver.. dev.tarn.notebooks..",
    "org.apache.flink.., dev.tarn.flink.job..",
    "picocli.., dev.tarn.cli.."
  })
  void aLibraryStaysBehindItsOwner(String library, String owners) {
    noClasses()
        .that()
        .resideOutsideOfPackages(owners.split(" "))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(TARN);
  }

  @Test
  void onlyTheEntryPointTouchesTheStandardStreams() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Main.class, DriverMain.class)
        .should(ACCESS_STANDARD_STREAMS)
        .check(TARN);
  }

  // Going by sources also leaves out generated parsers, and holds on any class path.
  private static boolean isShippedSource(Location location) {
    String source =
        location
            .asURI()
            .toString()
            .replaceFirst(".*/(dev/tarn/[^$.]+)[^/]*$", "src/main/java/$1.java");
    return Arrays.stream(new File("..").listFiles())
        .anyMatch(module -> !module.getName().equals("bench") && new File(module, source).exists());
  }
}
